// A hash or a multiplication of wide numbers may be called hundreds of times by one kernel, on the
// thread's own variables alone.
#include "lint/analysis/eval/call.h"
#include "lint/analysis/eval/function_summary.h"
#include "lint/cuda/device_order.h"
#include "lint/cuda/ptx_calls.h"
#include "lint/cuda/ptx_syntax.h"

#include <string.h>

static Memo private_functions_memo; // a function, to whether it touches only what it is given

typedef struct {
    Analysis *analysis;
    bool is_private;
} Scan;

static bool is_table_of_numbers(const IrVariable *variable) {
    const IrType *type = variable->type;
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return (type->kind == TYPE_INT || type->kind == TYPE_FLOAT) &&
           (type->is_const || variable->type->is_const || variable->storage == STORAGE_CONSTANT);
}

static bool only_computes(const char *assembly) {
    Arena *arena = arena_new();
    const GPtrArray *instructions = ptx_instructions(arena, assembly);
    bool computes = !strchr(assembly, '[');
    for (guint i = 0; i < instructions->len; i++) {
        const SyncModel *model = ((const PtxInstruction *)instructions->pdata[i])->model;
        computes &= !model || model->effect == SYNC_NOTHING || sync_is_arithmetic(model->effect);
    }
    arena_free(arena);
    return computes;
}

static bool is_private_callee(Analysis *analysis, const IrFunction *callee) {
    if (!callee || callee->is_noreturn || function_role(analysis, callee))
        return false;
    return callee->is_library ? !strchr(callee->name, ':') && !sync_of_call(callee->name) &&
                                    !ptx_of_call(callee->name)
                              : callee->body != NULL;
}

static bool scan_expression(const IrExpr *expr, void *data) {
    Scan *scan = data;
    if (expr->kind == EXPR_CALL)
        scan->is_private &= is_private_callee(scan->analysis, expr->function);
    else if (expr->kind == EXPR_ASM)
        scan->is_private &= expr->text && only_computes(expr->text);
    else if (expr->variable && expr->variable->storage != STORAGE_LOCAL)
        scan->is_private &= is_table_of_numbers(expr->variable);
    else
        scan->is_private &= expr->kind != EXPR_OPAQUE && expr->kind != EXPR_LAUNCH;
    return scan->is_private;
}

static bool keeps_to_its_arguments(Analysis *analysis, const IrFunction *function) {
    void *known;
    if (g_hash_table_lookup_extended(analysis_memo(analysis, &private_functions_memo), function,
                                     NULL, &known))
        return known;
    const GPtrArray *functions = functions_reached(analysis, function);
    Scan scan = {analysis, true};
    for (guint i = 0; i < functions->len && scan.is_private; i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, scan_expression, &scan);
    g_hash_table_insert(analysis_memo(analysis, &private_functions_memo), (void *)function,
                        GINT_TO_POINTER(scan.is_private));
    return scan.is_private;
}

Term *skip_private_work(const Call *call) {
    Walk *walk = call->walk;
    if (!keeps_to_its_arguments(walk->analysis, call->function))
        return NULL;
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    for (int i = 0; i < call->count; i++)
        pointer_reachable(walk, argument(call, i), objects);
    for (guint i = 0; i < objects->len; i++)
        if (((const Object *)objects->pdata[i])->space != SPACE_THREAD)
            return NULL;
    Term *value = unknown_result(call, TRAIT_GUESS);
    for (int i = 0; i < call->count; i++) {
        const IrType *pointee = parameter_type(call, i)->element;
        havoc_reachable(walk, argument(call, i), pointee && pointee->is_const, false,
                        call->expr->span);
    }
    presume(walk->analysis, PRESUMED_LIKE_CALLS, call->expr->span);
    return value;
}
