#include "lint/analysis/eval/function_summary.h"

#include "lint/cuda/torch_api.h"

#include "lint/cuda/algorithms.h"

#include <string.h>

static Memo reach_memo; // a function, to its Reach

typedef struct {
    Analysis *analysis;
    Reach *reach;
    const IrExpr *row_of_rank; // the threadIdx.y of the latest `blockDim.x * threadIdx.y`
} Scan;

GPtrArray *constructors_called_by(const IrFunction *maker) {
    GPtrArray *found = g_ptr_array_new();
    const IrType *type = maker->result_type->element;
    if ((!g_str_equal(maker->name, "std::make_shared") &&
         !g_str_equal(maker->name, "std::make_unique")) ||
        !type || type->kind != TYPE_STRUCT || type->library_name)
        return found;
    for (guint i = 0; i < maker->unit->functions->len; i++) {
        const IrFunction *function = maker->unit->functions->pdata[i];
        if (function->is_constructor && function->parameter_count == maker->parameter_count + 1 &&
            g_str_equal(function->parameters[0]->type->element->spelling, type->spelling))
            g_ptr_array_add(found, (void *)function);
    }
    return found;
}

static void scan_library_call(Scan *scan, const IrFunction *callee) {
    const char *name = callee->name;
    const CallModel *model = function_model(scan->analysis, callee);
    scan->reach->uses_cuda |=
        g_str_has_prefix(name, "cuda") && (!model || model->effect != CALL_HARMLESS);
    scan->reach->uses_cuda |= is_device_library_name(name);
    // A tensor's memory and streams matter as the runtime's do, and its shape as a vector's size.
    if (is_torch_name(name)) {
        scan->reach->uses_cuda |= torch_reaches_cuda(name);
        scan->reach->allocates = true;
    }
    scan->reach->allocates |=
        (model && model->effect == CALL_MALLOC) || g_str_has_prefix(name, "std::vector");
    if (g_str_has_prefix(name, "cooperative_groups::")) {
        scan->reach->axes[BUILTIN_THREAD_IDX] |=
            strstr(name, "rank") || strstr(name, "thread_index");
        scan->reach->axes[BUILTIN_BLOCK_IDX] |=
            strstr(name, "grid_group") || strstr(name, "group_index");
    }
}

static void scan_callee(Scan *scan, const IrFunction *callee) {
    Reach *reach = scan->reach;
    if (callee->is_library) {
        scan_library_call(scan, callee);
        g_autoptr(GPtrArray) constructors = constructors_called_by(callee);
        for (guint i = 0; i < constructors->len; i++)
            scan_callee(scan, constructors->pdata[i]);
        return;
    }
    const Reach *inner = function_reach(scan->analysis, callee);
    reach->uses_cuda |=
        inner->uses_cuda || callee->is_kernel || function_role(scan->analysis, callee);
    reach->calls_itself |= inner == reach;
    reach->calls_unseen |= inner->calls_unseen || !callee->body;
    reach->allocates |= inner->allocates;
    reach->stores_pointers |= inner->stores_pointers;
    reach->widens_pointers |= inner->widens_pointers;
    reach->shaping_axes |= inner->shaping_axes;
    for (size_t i = 0; i < G_N_ELEMENTS(reach->axes); i++)
        reach->axes[i] |= inner->axes[i];
}

bool is_own_variable(const IrExpr *place) {
    while (place->kind == EXPR_FIELD || place->kind == EXPR_INDEX || place->kind == EXPR_CAST)
        place = place->operands[0];
    return place->kind == EXPR_VARIABLE && (place->variable->storage == STORAGE_LOCAL ||
                                            place->variable->storage == STORAGE_SHARED);
}

static bool widens_pointer(const IrExpr *cast) {
    const IrType *from = cast->operands[0]->type->element, *to = cast->type->element;
    return cast->type->kind == TYPE_POINTER && to->alignment > (from ? from->alignment : 1);
}

static bool is_device_lambda(const IrType *type) {
    return type && type->call_operator && !type->call_operator->is_host;
}

static const IrExpr *as_builtin(const IrExpr *expr, IrBuiltin builtin, int axis) {
    expr = without_casts(expr);
    return expr->kind == EXPR_BUILTIN && expr->builtin == builtin && expr->integer == axis ? expr
                                                                                           : NULL;
}

static void scan_thread_axes(Scan *scan, const IrExpr *expr) {
    for (int side = 0; side < 2 && expr->kind == EXPR_BINARY && expr->op == OP_MUL; side++)
        if (as_builtin(expr->operands[side], BUILTIN_BLOCK_DIM, 0))
            scan->row_of_rank = as_builtin(expr->operands[!side], BUILTIN_THREAD_IDX, 1);
    if (expr->kind != EXPR_BUILTIN || expr->builtin != BUILTIN_THREAD_IDX)
        return;
    scan->reach->own_thread_axes |= 1U << expr->integer;
    if (expr != scan->row_of_rank)
        scan->reach->shaping_axes |= 1U << expr->integer;
}

static bool scan_expression(const IrExpr *expr, void *data) {
    Scan *scan = data;
    if (expr->function)
        scan_callee(scan, expr->function);
    if (expr->kind == EXPR_BUILTIN)
        scan->reach->axes[expr->builtin] |= 1U << expr->integer;
    scan_thread_axes(scan, expr);
    scan->reach->uses_cuda |= expr->kind == EXPR_LAUNCH || is_device_lambda(expr->type->element);
    scan->reach->allocates |= expr->kind == EXPR_NEW;
    scan->reach->names_shared |= expr->variable && expr->variable->storage == STORAGE_SHARED;
    scan->reach->widens_pointers |= expr->kind == EXPR_CAST && widens_pointer(expr);
    scan->reach->stores_pointers |= (expr->kind == EXPR_STORE || expr->kind == EXPR_UPDATE) &&
                                    expr->type->kind == TYPE_POINTER &&
                                    !is_own_variable(expr->operands[0]);
    return true;
}

const Reach *function_reach(Analysis *analysis, const IrFunction *function) {
    Scan scan = {analysis, g_hash_table_lookup(analysis_memo(analysis, &reach_memo), function),
                 NULL};
    if (!scan.reach) {
        scan.reach = ARENA_NEW(analysis->arena, Reach);
        g_hash_table_insert(analysis_memo(analysis, &reach_memo), (void *)function, scan.reach);
        visit_expressions(function->body, scan_expression, &scan);
    }
    return scan.reach;
}

const GPtrArray *functions_reached(Analysis *analysis, const IrFunction *function) {
    Reach *reach = (Reach *)function_reach(analysis, function);
    if (!reach->closure)
        reach->closure = arena_adopt(analysis->arena, function_closure(function),
                                     (GDestroyNotify)g_ptr_array_unref);
    return reach->closure;
}
