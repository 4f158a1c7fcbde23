// Calls: walks the body if there is one, and else finds the model.
#include "lint/analysis/eval/approximation.h"
#include "lint/analysis/eval/call.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/eval/unset_values.h"

enum {
    DEEPEST_CALL = 60,
    DEEPEST_RECURSION = 2,
    DEEPEST_DECIDED_RECURSION = 8,
    PLAIN_HOST_CALL_STEPS = 30000,
    FOREIGN_CALL_STEPS = 100000,
    FOREIGN_STEPS = 500000,
    COSTLY_CALL_STEPS = 1500,
};

static int activations(const Walk *walk, const IrFunction *function) {
    int count = 0;
    for (const Frame *frame = walk->frame; frame; frame = frame->outer)
        count += frame->function == function;
    return count;
}

// A recursion that numbers alone steer, as put(p, i, 4) does, is as good as unrolled.
static bool may_recurse(const Walk *walk, const IrFunction *function) {
    int count = activations(walk, function);
    bool is_decided = walk->run && !walk_is_long(walk) && walk->frame->function == function &&
                      walk->frame->path_at_entry == walk->state.path;
    return count < (is_decided ? DEEPEST_DECIDED_RECURSION : DEEPEST_RECURSION);
}

static void bind_parameters(Walk *walk, const IrFunction *function, Term **arguments, int count) {
    for (int i = 0; i < function->parameter_count; i++) {
        const IrVariable *parameter = function->parameters[i];
        if (i < count && ir_is_aggregate(parameter->type)) {
            walk->frame->places[parameter->slot] = arguments[i];
            continue;
        }
        variable_declare(walk, parameter);
        if (i < count)
            place_store(walk, variable_address(walk, parameter), parameter->type, arguments[i],
                        NULL);
    }
}

static void retire_locals(Walk *walk, const IrFunction *function) {
    for (int i = 0; i < function->parameter_count; i++)
        if (ir_is_aggregate(function->parameters[i]->type))
            walk->frame->places[function->parameters[i]->slot] = NULL;
    for (int slot = 0; slot < function->local_count; slot++)
        variable_retire(walk, slot);
}

Term *call_function(Walk *walk, const IrFunction *function, Term **arguments, int count,
                    Term *destination, Span span) {
    Frame *outer = walk->frame;
    g_autoptr(GArray) jumps = g_array_new(FALSE, FALSE, sizeof(Jump));
    g_autofree Term **places = g_new0(Term *, function->local_count + 1);
    CallSite site = {span, outer->function, function, outer->calls};
    Frame frame = {.function = function,
                   .places = places,
                   .jumps = jumps,
                   .is_recursive = activations(walk, function) > 0,
                   .path_at_entry = walk->state.path,
                   .calls =
                       outer->function ? arena_copy(walk->store.arena, &site, sizeof site) : NULL,
                   .outer = outer};
    Term *path = walk->state.path;
    unsigned ended_paths = walk->ended_paths;
    walk->frame = &frame;
    walk->depth++;
    if (!walk->quiet)
        g_hash_table_add(walk->analysis->entered, (void *)function);
    int64_t start = walk->steps;

    bind_parameters(walk, function, arguments, count);
    if (function->result && destination) {
        variable_declare(walk, function->result);
        place_store(walk, variable_address(walk, function->result), &type_pointer, destination,
                    NULL);
    }
    execute(walk, function->body);
    if (jumps->len == 1 && g_array_index(jumps, Jump, 0).state.memory == walk->state.memory)
        memory_unshare(&walk->store, walk->state.memory);
    Term *value = state_land(walk, JUMP_RETURN, 0, NULL);
    if (ended_paths == walk->ended_paths && !walk_is_dead(walk))
        walk->state.path = path;
    retire_locals(walk, function);
    walk->depth--;
    if (walk->steps - start > COSTLY_CALL_STEPS)
        g_hash_table_add(walk->costly, (void *)function);
    walk->frame = outer;
    if (destination || value)
        return destination ? destination : value;
    return function->result_type->kind == TYPE_VOID
               ? walk->terms->zero
               : unknown_value(walk->analysis, function->result_type, TRAIT_GUESS, NULL, 0);
}

// Host code that is far from any launch gets few steps. If they run out, the call is undone.
static Term *call_within(const Call *call, int64_t steps) {
    Walk *walk = call->walk;
    State before = state_save(walk);
    int64_t limit = walk->step_limit;
    guint events = walk->host ? walk->host->events->len : 0;
    walk->step_limit = MIN(limit, walk->steps + steps);
    Term *value = call_function(walk, call->function, call->arguments, call->count,
                                call->destination, call->expr->span);
    bool ran_out = walk_is_exhausted(walk);
    walk->step_limit = limit;
    if (!ran_out || walk_is_exhausted(walk))
        return value;
    g_hash_table_add(walk->analysis->too_heavy, (void *)call->function);
    walk->state = before;
    if (walk->host)
        g_ptr_array_set_size(walk->host->events, (gint)events);
    return NULL;
}

Term *call_body(const Call *call) {
    Walk *walk = call->walk;
    Analysis *analysis = walk->analysis;
    const IrFunction *function = call->function, *caller = walk->frame->function;
    if (walk->depth > DEEPEST_CALL || function->is_kernel || !may_recurse(walk, function))
        return NULL;
    // A long walk stops repeating itself. A function that it then never gets to becomes a root.
    if (walk_is_long(walk) && g_hash_table_contains(walk->costly, function) &&
        (walk->quiet || g_hash_table_contains(analysis->entered, function))) {
        Term *value = walk->run ? skip_private_work(call) : NULL;
        if (value || !walk->run)
            return value;
    }
    bool leaves_file = caller && function->unit != caller->unit;
    if (walk->run)
        return call_in_kernel(call);
    if (!leaves_file && function_reach(analysis, function)->uses_cuda)
        return call_function(walk, function, call->arguments, call->count, call->destination,
                             call->expr->span);
    if (g_hash_table_contains(analysis->too_heavy, function) ||
        (leaves_file && analysis->foreign_steps > FOREIGN_STEPS))
        return NULL;
    int64_t start = walk->steps;
    Term *value = call_within(call, leaves_file ? FOREIGN_CALL_STEPS : PLAIN_HOST_CALL_STEPS);
    analysis->foreign_steps += leaves_file ? walk->steps - start : 0;
    return value;
}

// Nothing that such a function does outlives it, and each failed assertion would walk it again.
static bool only_gives_up(const Walk *walk, const IrFunction *function) {
    if (walk->run || !function->is_noreturn)
        return false;
    const Reach *reach = function_reach(walk->analysis, function);
    return !reach->uses_cuda && !(reach->allocates && reach->calls_unseen);
}

// assert(i < n) is gone from a release build. One that fails whatever the input protects nothing,
// and any other is presumed to hold.
static bool fails_assertion(const Call *call) {
    Walk *walk = call->walk;
    if (!call->model || call->model->effect != CALL_FAIL_ASSERTION)
        return false;
    Term *path = walk->state.path;
    if (walk->run && run_scope(walk->run) == PROVED && !(path->traits & TRAITS_UNCERTAIN) &&
        (path->traits & TRAITS_VARYING) && !(path->traits & TRAIT_OPEN))
        return true;
    if (walk->run || (path->traits & TRAITS_FREE))
        approximate(walk, PRESUMED_ASSERTIONS);
    state_end_path(walk);
    return true;
}

// The models of the runtime and its libraries give the status of success.
static Term *with_any_status(const Call *call, Term *value) {
    bool is_status = call->function->is_library && g_str_has_prefix(call->function->name, "cu") &&
                     call->expr->type->kind == TYPE_INT && term_is_false(value);
    return is_status ? unknown_value(call->walk->analysis, call->expr->type, TRAIT_OPAQUE, NULL, 0)
                     : value;
}

// A model need not store all that its call gives back.
static void expose_outputs(const Call *call) {
    for (int i = call->function->is_method; call->walk->host && i < call->count; i++) {
        const IrType *type = parameter_type(call, i);
        if (type->kind == TYPE_POINTER && !type->element->is_const)
            expose_local(call->walk, pointer_resolve(call->walk, argument(call, i), NULL).object);
    }
}

Term *evaluate_call(Walk *walk, const IrExpr *expr) {
    static const IrFunction unknown_callee = {.name = "a function pointer"};
    int first = expr->function ? 0 : 1;
    Call call = {.walk = walk,
                 .expr = expr,
                 .function = expr->function,
                 .sources = expr->operands + first,
                 .count = expr->operand_count - first,
                 .is_discarded = walk->discarded == expr};
    if (first)
        call.function = function_at(walk->analysis, evaluate(walk, expr->operands[0]));
    call.function = call.function ? call.function : &unknown_callee;
    bool gives_up = only_gives_up(walk, call.function);
    if (!gives_up)
        call.function = function_definition(walk->analysis, call.function, walk->run != NULL);
    call.model = function_model(walk->analysis, call.function);
    g_autofree Term **arguments = g_new0(Term *, call.count + 1);
    call.arguments = arguments;
    for (int i = 0; i < call.count; i++)
        arguments[i] = evaluate(walk, call.sources[i]);
    if (expr->destination)
        call.destination = evaluate(walk, expr->destination);
    if (gives_up && !call.function->is_library)
        state_end_path(walk);
    if (walk_is_dead(walk) || fails_assertion(&call))
        return walk->terms->zero;

    Term *value = walk->analysis->library->call_with_role(&call);
    if (!value && call.function->body)
        value = call_body(&call);
    else if (!value && call.function->is_library)
        value = walk->analysis->library->call(&call);
    if (!value)
        value = call_unseen(&call);
    if (!call.function->body)
        expose_outputs(&call);
    if (walk->is_relaxed)
        value = with_any_status(&call, value);
    if (call.function->is_noreturn)
        state_end_path(walk);
    return call.destination ? call.destination : value;
}
