#include "lint/analysis/driver/checked_launches.h"

#include "lint/ir/visit.h"

// Either may be no place, which stands for any.
typedef struct {
    Span launch, kernel;
} Pair;

static guint hash_pair(const void *key) {
    const Pair *pair = key;
    return (guint)pair->launch.line * 257 + (guint)pair->kernel.line;
}

static gboolean same_pair(const void *left, const void *right) {
    const Pair *a = left, *b = right;
    return span_same_start(a->launch, b->launch) && span_same_start(a->kernel, b->kernel);
}

CheckedLaunches *checked_launches_new(Arena *arena) {
    return arena_adopt(arena, g_hash_table_new_full(hash_pair, same_pair, g_free, NULL),
                       (GDestroyNotify)g_hash_table_unref);
}

void checked_launches_add(CheckedLaunches *checked, const Launch *launch) {
    const Pair pairs[] = {{launch->span, launch->kernel->span},
                          {.launch = launch->span},
                          {.kernel = launch->kernel->span}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        g_hash_table_add(checked, g_memdup2(&pairs[i], sizeof(Pair)));
}

bool checked_launches_hold(CheckedLaunches *checked, const Launch *launch) {
    return g_hash_table_contains(checked, &(Pair){launch->span, launch->kernel->span});
}

typedef struct {
    CheckedLaunches *checked;
    bool is_missing;
} Search;

static bool find_missing(const IrExpr *expr, void *data) {
    Search *search = data;
    if (expr->kind == EXPR_LAUNCH)
        search->is_missing |=
            !g_hash_table_contains(search->checked, &(Pair){.launch = expr->span});
    else if (expr->function && expr->function->is_kernel && expr->function->body)
        search->is_missing |=
            !g_hash_table_contains(search->checked, &(Pair){.kernel = expr->function->span});
    return !search->is_missing;
}

static bool find_missing_launch(const IrExpr *expr, void *data) {
    return expr->kind != EXPR_LAUNCH || find_missing(expr, data);
}

bool checked_launches_miss_own(CheckedLaunches *checked, const IrFunction *function) {
    Search search = {checked, false};
    visit_expressions(function->body, find_missing_launch, &search);
    return search.is_missing;
}

bool checked_launches_miss_one(CheckedLaunches *checked, const IrFunction *function) {
    g_autoptr(GPtrArray) functions = function_closure(function);
    Search search = {checked, false};
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *each = functions->pdata[i];
        if (each->is_host && !each->is_kernel)
            visit_expressions(each->body, find_missing, &search);
    }
    return search.is_missing;
}
