// #if __CUDA_ARCH__ >= 800 ... #else assert(0); #endif
// A kernel's walk ends at such a function, so the kernel is also read for a target that has it.
#include "lint/front/reading_list.h"

#include "lint/front/parse/remedy.h"
#include "lint/ir/visit.h"

static bool has_no_effect(const IrExpr *expr, void *is_stub) {
    if (expr->kind == EXPR_ASM || (expr->kind >= EXPR_STORE && expr->kind <= EXPR_ZERO))
        *(bool *)is_stub = false;
    return true;
}

static bool stops(const IrStmt *stmt) {
    for (int i = 0; i < stmt->child_count; i++)
        if (stops(stmt->children[i]))
            return true;
    const IrFunction *callee = stmt->kind == STMT_EXPR ? stmt->expr->function : NULL;
    return callee && (callee->is_noreturn || g_str_equal(callee->name, "__brkpt"));
}

static void note_stub(Readings *readings, const Pass *pass, const IrFunction *function) {
    Span extent = function->body->span;
    const Source *source = source_tree_read(readings->base.search->sources, extent.file);
    for (int i = 1; i < source->directive_count; i++) {
        Inactive work = {source, &source->directives[i]};
        if (work.stretch->line > extent.line && work.stretch->line < extent.end_line &&
            (work.stretch->holds & HOLDS_CODE) && !scan_is_live(pass->scan, work.stretch))
            g_array_append_val(readings->stubs, work);
    }
}

void readings_note_stubs(Readings *readings, const Pass *pass, const IrUnit *unit) {
    g_autoptr(GHashTable) called = NULL;
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        bool is_stub = function->is_device && function->body && function->body->span.file &&
                       stops(function->body);
        if (is_stub)
            visit_expressions(function->body, has_no_effect, &is_stub);
        if (is_stub && !called)
            called = functions_named_in(unit);
        if (is_stub && (function->is_kernel || g_hash_table_contains(called, function)))
            note_stub(readings, pass, function);
    }
}

static guint count_compiled(const Readings *readings, const Dialect *dialect) {
    Arena *arena = arena_new();
    const Scan *scan = scan_predict(arena, readings->base.search, dialect, readings->base.flags);
    guint count = 0;
    for (guint i = 0; i < readings->stubs->len; i++)
        count += scan_is_live(scan, g_array_index(readings->stubs, Inactive, i).stretch);
    arena_free(arena);
    return count;
}

static guint count_read_already(const Readings *readings) {
    guint most = 0;
    for (guint i = 0; i < readings->base.dialect.targets->len; i++) {
        Dialect given = readings->base.dialect;
        given.target = g_array_index(given.targets, GpuTarget, i);
        most = MAX(most, count_compiled(readings, &given));
    }
    return most;
}

bool readings_add_for_stubs(Readings *readings, GError **error) {
    if (readings->stubs->len == 0)
        return true;
    Plan best = readings->base;
    const GArray *targets = readings_other_targets(readings->arena, &best);
    guint most = count_read_already(readings);
    for (guint i = 0; i < targets->len && most < readings->stubs->len; i++) {
        Dialect other = readings->base.dialect;
        GArray *alone = targets_new(readings->arena);
        targets_add(alone, other.target = g_array_index(targets, GpuTarget, i));
        other.targets = alone;
        guint count = count_compiled(readings, &other);
        if (count > most) {
            most = count;
            best.dialect = other;
        }
    }
    if (best.dialect.targets == readings->base.dialect.targets)
        return true;
    g_autoptr(Pass) pass = remedy_best_pass(readings->arena, &best, NULL);
    Reading *reading = pass ? readings_add_pass(readings, &best, pass, error) : NULL;
    if (reading)
        reading->is_extra = true;
    return reading || !pass;
}
