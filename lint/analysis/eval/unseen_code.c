// Calls of which nothing is known.
#include "lint/analysis/eval/call.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/eval/runtime_state.h"

void surrender(Walk *walk, Term *value, bool is_read_only, bool may_call_cuda, Span span) {
    record_escape(walk, value, is_read_only, may_call_cuda, span);
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    pointer_reachable(walk, value, objects);
    // On the device, each thread may be left with values of its own.
    Term *cause = walk->run ? value_of_thread(walk, TRAIT_COLLECTIVE) : value;
    for (guint i = is_read_only; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        if (!object->variable || !object->variable->type->is_const)
            place_forget(walk, object->base, NULL, cause);
    }
}

// A library changes only the record that it is given, and not the one around it.
static void surrender_argument(const Call *call, int index, bool may_call_cuda, Term *cause) {
    Walk *walk = call->walk;
    const IrType *type = parameter_type(call, index), *pointee = type->element;
    bool is_read_only = type->kind == TYPE_POINTER && pointee && pointee->is_const;
    Term *value = argument(call, index);
    if (!(value->traits & TRAIT_ADDRESS))
        return;
    Pointer pointer = pointer_resolve(walk, value, NULL);
    const IrExpr *source = argument_source(call, index);
    bool is_one = type->is_reference || ir_is_aggregate(type) ||
                  (index == 0 && call->function->is_method) || source->kind == EXPR_FIELD;
    const IrType *held = ir_is_aggregate(type)        ? type
                         : source->kind == EXPR_FIELD ? source->type->element
                                                      : pointee;
    if (!call->function->is_library) {
        surrender(walk, value, is_read_only, may_call_cuda, call->expr->span);
    } else if (is_one && held && pointer.object && is_communal(walk, pointer.object) &&
               is_read_only) {
        record_access(walk, ACCESS_READ, value, held->size, NULL,
                      &(IrExpr){.kind = EXPR_CALL,
                                .type = held,
                                .span = call->expr->span,
                                .operands = (IrExpr **)&call->sources[index],
                                .operand_count = 1});
    } else {
        record_escape(walk, value, is_read_only, may_call_cuda, call->expr->span);
        if (!is_read_only)
            place_forget(walk, value,
                         is_one && held ? term_constant(walk->terms, held->size) : NULL, cause);
    }
}

Term *call_unseen(const Call *call) {
    Walk *walk = call->walk;
    const IrFunction *function = call->function;
    bool is_cuda = function->is_library && is_cuda_library_name(function->name);
    bool is_hidden = !function->is_library &&
                     (!function->body || function_reach(walk->analysis, function)->uses_cuda ||
                      function_reach(walk->analysis, function)->calls_unseen);
    Term *value = unknown_result(call, !walk->run             ? TRAIT_OPAQUE
                                       : function->is_library ? TRAIT_REAL
                                                              : TRAIT_GUESS);
    for (int i = 0; i < call->count; i++)
        surrender_argument(call, i, is_hidden, value);
    if (walk->run && !function->is_library) {
        record_possible_sync(walk, SCOPE_GRID);
    } else if (!walk->run && (is_cuda || is_hidden)) {
        record_event(walk, EVENT_SYNC, call->expr->span);
        record_event(walk, EVENT_ALLOW_PEERS, call->expr->span);
        if (is_hidden) {
            record_event(walk, EVENT_ERROR_CHECK, call->expr->span);
            forget_device(walk);
        }
        if (!function->is_library)
            forget_external_globals(walk);
    }
    return value;
}
