// Library calls that run a callable once, as it is: std::function, std::invoke and invoke_one.
#include "lint/analysis/eval/callables.h"
#include "lint/analysis/models/models.h"

#include <string.h>

// A std::function holds the address of the function, and then that of its object.
static Term *closure_cell(Walk *walk, Term *wrapper) {
    return term_plus(walk->terms, wrapper, type_pointer.size);
}

static Term *wrap(const Call *call) {
    Walk *walk = call->walk;
    Term *self = argument(call, 0), *closure = NULL;
    const IrType *given = argument_type(call, 1);
    if (g_strcmp0(given->library_name, "std::function") == 0) {
        place_copy(walk, self, argument(call, 1), given, NULL);
        return self;
    }
    const IrFunction *function = callable_argument(call, 1, &closure);
    if (!function)
        return NULL;
    place_store(walk, self, &type_pointer, function_address(walk->analysis, function), NULL);
    place_store(walk, closure_cell(walk, self), &type_pointer,
                closure ? closure : walk->terms->zero, NULL);
    return self;
}

static Term *call_wrapped(const Call *call) {
    enum { DEEPEST_WRAPPED_CALL = 20 };
    Walk *walk = call->walk;
    Term *self = argument(call, 0);
    const IrFunction *function =
        function_at(walk->analysis, place_load(walk, self, &type_pointer, NULL));
    if (!function || walk->depth > DEEPEST_WRAPPED_CALL) {
        run_kept_callables(walk, call->expr->span);
        return NULL;
    }
    Term *value = call_callable(
        walk, function, place_load(walk, closure_cell(walk, self), &type_pointer, NULL), call, 1);
    return ir_is_aggregate(function->result_type) || call->expr->type->kind == TYPE_VOID
               ? value
               : convert(walk, value, function->result_type, call->expr->type);
}

// The Programming Guide lets any one thread of the group run it, and does not make the group meet.
static Term *invoke_one(const Call *call) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const IrType *group = argument_type(call, 0);
    Term *closure, *rank = walk->run->thread_rank;
    const IrFunction *function = callable_argument(call, 1, &closure);
    bool is_block = g_strcmp0(group->library_name, "cooperative_groups::thread_block") == 0;
    if (!function || (!is_block && group->count <= 0))
        return NULL;
    rank = is_block ? rank : term_mod(terms, rank, term_constant(terms, group->count));
    State before = state_save(walk);
    state_assume(walk, term_eq(terms, rank, terms->zero));
    call_callable(walk, function, closure, call, 2);
    State after = state_save(walk);
    walk->state = before;
    state_assume(walk, term_ne(terms, rank, terms->zero));
    state_join(walk, after);
    return terms->zero;
}

Term *call_wrapper(const Call *call) {
    Term *closure;
    switch (call->model ? call->model->effect : CALL_HARMLESS) {
    case CALL_WRAP:
        return call->count == 2 ? wrap(call) : NULL;
    case CALL_WRAPPED:
        return call_wrapped(call);
    case CALL_INVOKE: {
        const IrFunction *function = callable_argument(call, 0, &closure);
        return function && (closure || !function->is_method)
                   ? call_callable(call->walk, function, closure ? argument(call, 0) : NULL, call,
                                   1)
                   : NULL;
    }
    case CALL_INVOKE_ONE:
        return call->walk->run ? invoke_one(call) : NULL;
    default:
        return NULL;
    }
}
