#include "lint/analysis/eval/callables.h"

#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/eval/function_summary.h"

#include <string.h>

enum { MOST_ROUNDS = 3, MOST_KEPT = 16, DEEPEST_CALLBACK = 30, CALLBACK_STEPS = 20000 };

typedef struct {
    const IrFunction *function;
    Term *closure;
} Callable;

const IrFunction *callable_argument(const Call *call, int index, Term **closure) {
    Walk *walk = call->walk;
    const IrType *type = argument_type(call, index);
    const IrFunction *function = type->call_operator;
    *closure = NULL;
    if (!function && (type->kind == TYPE_POINTER || type->kind == TYPE_OTHER))
        function =
            function_at(walk->analysis, type->kind == TYPE_POINTER ? argument_value(call, index)
                                                                   : argument(call, index));
    function = function ? function_definition(walk->analysis, function, walk->run != NULL) : NULL;
    if (!function || !function->body || function->is_kernel ||
        !(walk->run ? function->is_device : function->is_host))
        return NULL;
    if (type->call_operator) {
        *closure = scratch_object(walk, argument_source(call, index), type)->base;
        place_copy(walk, *closure, argument(call, index), type, NULL);
    }
    return function;
}

static Term *unknown_argument(Walk *walk, const IrVariable *parameter) {
    if (!walk->run || ir_is_aggregate(parameter->type))
        return parameter_value(walk, parameter, walk->run ? TRAIT_GUESS : TRAIT_OPAQUE);
    Term *thread = value_of_thread(walk, TRAIT_GUESS);
    return unknown_value(walk->analysis, parameter->type, TRAIT_GUESS, &thread, 1);
}

// NULL where a value would have to be put into a temporary.
static Term *forwarded(const Call *source, int index, const IrType *type) {
    const IrType *given = parameter_type(source, index), *held = argument_type(source, index);
    if (ir_is_aggregate(type) || type->is_reference)
        return ir_is_aggregate(given) || given->is_reference ? argument(source, index) : NULL;
    return ir_is_aggregate(held) ? NULL
                                 : convert(source->walk, argument_value(source, index), held, type);
}

Term *call_callable(Walk *walk, const IrFunction *function, Term *closure, const Call *source,
                    int first) {
    g_autofree Term **arguments = g_new0(Term *, function->parameter_count + 1);
    for (int i = 0, next = first; i < function->parameter_count; i++) {
        if (i == 0 && closure && function->is_method)
            arguments[i] = closure;
        else if (next < source->count)
            arguments[i] = forwarded(source, next++, function->parameters[i]->type);
        if (!arguments[i])
            arguments[i] = unknown_argument(walk, function->parameters[i]);
    }
    return call_function(walk, function, arguments, function->parameter_count, source->destination,
                         source->expr->span);
}

static void run_once(Walk *walk, Callable callable, Span span) {
    call_callable(walk, callable.function, callable.closure,
                  &(Call){.walk = walk, .expr = &(IrExpr){.span = span}}, 0);
}

// Makes unknown, in the walk, each value that differs in `after`. Returns whether one was known.
static bool forget_changes(Walk *walk, const MemoryNode *after, GHashTable *forgotten) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    memory_changes(walk->state.memory, after, objects);
    bool is_new = false;
    for (guint i = 0; i < objects->len; i++) {
        Object *object = objects->pdata[i];
        const Contents *old = contents_of(walk, object), *new = memory_get(after, object);
        if (object == walk->analysis->phases ||
            (object_is_local(object) && !memory_get(walk->state.memory, object)))
            continue;
        if (old->background != new->background) {
            place_forget(walk, object->base, NULL, NULL);
            is_new |= g_hash_table_add(forgotten, object);
            continue;
        }
        for (const Cell *cell = new->cells; cell < new->cells + new->count; cell++) {
            Term *address = term_plus(walk->terms, object->base, cell->offset);
            if (contents_read(walk->analysis, old, cell->offset, cell->type) == cell->value)
                continue;
            place_store(walk, address, cell->type,
                        unknown_argument(walk, &(IrVariable){.type = cell->type}), NULL);
            is_new |= g_hash_table_add(forgotten, address);
        }
    }
    return is_new;
}

// std::for_each(v, v + 2, [&](int x) { n += x; });
static void forget_effects(Walk *walk, Callable callable, Span span) {
    g_autoptr(GHashTable) forgotten = g_hash_table_new(NULL, NULL);
    bool is_changing = walk->depth < DEEPEST_CALLBACK;
    for (int round = 0; round < MOST_ROUNDS && is_changing && !walk_is_dead(walk); round++) {
        State before = state_save(walk);
        int64_t limit = walk->step_limit;
        unsigned ended_paths = walk->ended_paths;
        walk->step_limit = MIN(limit, walk->steps + CALLBACK_STEPS);
        walk->quiet++;
        run_once(walk, callable, span);
        walk->quiet--;
        bool ran_out = walk_is_exhausted(walk);
        const MemoryNode *after = state_save(walk).memory;
        walk->step_limit = limit;
        walk->ended_paths = ended_paths;
        walk->state = before;
        is_changing = forget_changes(walk, after, forgotten);
        if (ran_out) {
            is_changing = true;
            break;
        }
    }
    if (is_changing)
        approximate(walk, PRESUMED_UNSEEN_CODE);
}

// Which threads run it, and how often, is not known, so no witness may rest on its accesses.
static void run_in_some_threads(Walk *walk, Callable callable, Span span) {
    State before = state_save(walk);
    Verdict ground = walk->ground;
    approximate(walk, UNKNOWN_NOT_MODELLED);
    state_assume(walk, value_of_thread(walk, TRAIT_GUESS));
    run_once(walk, callable, span);
    walk->ground = ground;
    walk->state = before;
}

void run_callable_arguments(const Call *call) {
    Walk *walk = call->walk;
    for (int i = call->function->is_method; i < call->count; i++) {
        Callable callable;
        // A class with a call operator, such as a matrix, is data unless an algorithm gets it.
        if (call->function->is_method && !call->function->is_constructor && !walk->run &&
            argument_type(call, i)->call_operator &&
            !strstr(argument_type(call, i)->spelling, "(lambda"))
            continue;
        callable.function = callable_argument(call, i, &callable.closure);
        if (!callable.function)
            continue;
        forget_effects(walk, callable, call->expr->span);
        if (walk->run) {
            run_in_some_threads(walk, callable, call->expr->span);
        } else if (!walk->quiet && (call->function->is_constructor || call->destination ||
                                    !call->function->is_library)) {
            if (!walk->callables)
                walk->callables = arena_list(walk->store.arena);
            if (walk->callables->len < MOST_KEPT)
                g_ptr_array_add(walk->callables,
                                arena_copy(walk->store.arena, &callable, sizeof callable));
        }
    }
}

void run_kept_callables(Walk *walk, Span span) {
    GPtrArray *kept = walk->callables;
    // One of them may call unseen code in turn.
    walk->callables = NULL;
    for (guint i = 0; kept && i < kept->len; i++)
        forget_effects(walk, *(Callable *)kept->pdata[i], span);
    walk->callables = kept;
}
