// #if __CUDA_ARCH__ >= 800 ... #else assert(0); #endif
// A kernel's walk ends at such a function, so the kernel is also read for a target that has it.
#include "lint/front/unit_list.h"

#include "lint/front/parse/remedy.h"
#include "lint/ir/visit.h"

static bool has_no_effect(const IrExpr *expr, void *is_stub) {
    if (expr->kind == EXPR_ASM || (expr_kind_writes(expr->kind)))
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

static void note_stub(UnitList *units, const Pass *pass, const IrFunction *function) {
    Span extent = function->body->span;
    const Source *source = source_tree_read(units->base.search->sources, extent.file);
    for (int i = 1; i < source->directive_count; i++) {
        Inactive work = {source, &source->directives[i]};
        if (work.stretch->line > extent.line && work.stretch->line < extent.end_line &&
            (work.stretch->holds & HOLDS_CODE) && !scan_is_live(pass->scan, work.stretch))
            g_array_append_val(units->stubs, work);
    }
}

void units_note_stubs(UnitList *units, const Pass *pass, const IrUnit *unit) {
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
            note_stub(units, pass, function);
    }
}

static guint count_compiled(const UnitList *units, const Dialect *dialect) {
    Arena *arena = arena_new();
    const Scan *scan = scan_predict(arena, units->base.search, dialect, units->base.flags);
    guint count = 0;
    for (guint i = 0; i < units->stubs->len; i++)
        count += scan_is_live(scan, g_array_index(units->stubs, Inactive, i).stretch);
    arena_free(arena);
    return count;
}

static guint count_read_already(const UnitList *units) {
    guint most = 0;
    for (guint i = 0; i < units->base.dialect.targets->len; i++) {
        Dialect given = units->base.dialect;
        given.target = g_array_index(given.targets, GpuTarget, i);
        most = MAX(most, count_compiled(units, &given));
    }
    return most;
}

bool units_add_for_stubs(UnitList *units, GError **error) {
    if (units->stubs->len == 0)
        return true;
    Plan best = units->base;
    const GArray *targets = units_other_targets(units->arena, &best);
    guint most = count_read_already(units);
    for (guint i = 0; i < targets->len && most < units->stubs->len; i++) {
        Dialect other = units->base.dialect;
        GArray *alone = targets_new(units->arena);
        targets_add(alone, other.target = g_array_index(targets, GpuTarget, i));
        other.targets = alone;
        guint count = count_compiled(units, &other);
        if (count > most) {
            most = count;
            best.dialect = other;
        }
    }
    if (best.dialect.targets == units->base.dialect.targets)
        return true;
    g_autoptr(Pass) pass = remedy_best_pass(units->arena, &best, NULL);
    TranslationUnit *tu = pass ? units_add_pass(units, &best, pass, error) : NULL;
    if (tu)
        tu->is_extra = true;
    return tu || !pass;
}
