// Which flaws matter: those in code that a kernel reaches, and in the host code around GPU work.
#include "lint/front/lower/lowering.h"

#include <string.h>

// Adds all that the functions of `reached` call, directly or not, nearest first.
static void add_callees(GPtrArray *reached) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < reached->len; i++)
        g_hash_table_add(seen, reached->pdata[i]);
    for (guint i = 0; i < reached->len; i++) {
        const GPtrArray *callees = ((Function *)reached->pdata[i])->callees;
        for (guint c = 0; c < callees->len; c++)
            if (g_hash_table_add(seen, callees->pdata[c]))
                g_ptr_array_add(reached, callees->pdata[c]);
    }
}

static bool has_gap_at(const Lowering *l, Span span) {
    for (guint i = 0; i < l->unit->gaps->len; i++)
        if (span_same_start(((const IrGap *)l->unit->gaps->pdata[i])->span, span))
            return true;
    return false;
}

static const char *quoted(Lowering *l, const Function *function) {
    return arena_printf(l->arena, "`%s`", function->ir.name);
}

static bool is_flawed(const Function *function) {
    return function->flaw && (!function->is_pattern || function->ir.is_damaged);
}

// Each kernel gets a gap of its own: at the flaw, or at its name if another kernel's is there.
static void blame_kernel(Lowering *l, Function *kernel, GArray *blamed) {
    for (guint i = 0; i < blamed->len; i++)
        if (span_same_start(g_array_index(blamed, Span, i), kernel->ir.span))
            return;
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, kernel);
    add_callees(reached);
    for (guint i = 0; i < reached->len; i++) {
        const Function *function = reached->pdata[i];
        if (!is_flawed(function))
            continue;
        Span span = function->flaw->span;
        add_gap(l, function != kernel && has_gap_at(l, span) ? kernel->ir.span : span,
                quoted(l, kernel), function->flaw);
        g_array_append_val(blamed, kernel->ir.span);
        return;
    }
}

// Also marks as device code the functions that only clang's implicit attributes make so.
void follow_kernels(Lowering *l) {
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    for (guint i = 0; i < l->unit->functions->len; i++)
        if (((Function *)l->unit->functions->pdata[i])->ir.is_kernel)
            g_ptr_array_add(reached, l->unit->functions->pdata[i]);
    guint kernel_count = reached->len;
    add_callees(reached);
    bool has_flaw = false;
    for (guint i = 0; i < reached->len; i++) {
        Function *function = reached->pdata[i];
        function->ir.is_device |= function->has_no_side;
        has_flaw |= is_flawed(function);
    }
    g_autoptr(GArray) blamed = g_array_new(false, false, sizeof(Span));
    for (guint i = 0; has_flaw && !l->is_host_pass && i < kernel_count; i++)
        blame_kernel(l, reached->pdata[i], blamed);
}

static bool calls_gpu_work(const Lowering *l, const Function *function) {
    for (guint i = 0; i < function->callees->len; i++) {
        const Function *callee = function->callees->pdata[i];
        if (callee->does_gpu_work || callee->ir.is_kernel ||
            (callee->ir.is_library && gpu_work_named(l, callee->ir.name)))
            return true;
    }
    return false;
}

static void list_workers(const Lowering *l, GPtrArray *workers) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (guint i = 0; i < l->unit->functions->len; i++) {
            Function *function = l->unit->functions->pdata[i];
            if (!function->does_gpu_work && calls_gpu_work(l, function))
                has_grown = function->does_gpu_work = true;
        }
    }
    for (guint i = 0; i < l->unit->functions->len; i++)
        if (((Function *)l->unit->functions->pdata[i])->does_gpu_work)
            g_ptr_array_add(workers, l->unit->functions->pdata[i]);
}

// With every header in sight, an error means broken source, and then any statement near GPU work
// may have been its size or its pointer. An absent header breaks much that is only a free size.
void follow_host_work(Lowering *l) {
    if (l->errors->len == 0 || l->lacks_library)
        return;
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    list_workers(l, reached);
    add_callees(reached);
    for (guint i = 0; i < reached->len; i++) {
        const Function *function = reached->pdata[i];
        // A header's other helpers print and log.
        bool matters = function->does_gpu_work || function->ir.span.file == l->unit->file ||
                       function->ir.result_type->kind != TYPE_VOID;
        if (matters && function->ir.is_damaged && function->flaw && !function->ir.is_device)
            add_gap(l, function->flaw->span, quoted(l, function), function->flaw);
    }
}
