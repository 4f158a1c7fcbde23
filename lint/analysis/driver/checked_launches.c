#include "lint/analysis/driver/checked_launches.h"

#include "lint/base/span_pair.h"
#include "lint/ir/visit.h"

CheckedLaunches *checked_launches_new(Arena *arena) {
    return span_pair_table(arena);
}

// In a key, no place stands for any.
void checked_launches_add(CheckedLaunches *checked, const Launch *launch) {
    const SpanPair pairs[] = {{launch->span, launch->kernel->span},
                              {.place = launch->span},
                              {.kernel = launch->kernel->span}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        g_hash_table_add(checked, g_memdup2(&pairs[i], sizeof(SpanPair)));
}

bool checked_launches_hold(CheckedLaunches *checked, const Launch *launch) {
    return g_hash_table_contains(checked, &(SpanPair){launch->span, launch->kernel->span});
}

typedef struct {
    CheckedLaunches *checked;
    bool is_missing;
} Search;

static bool find_missing(const IrExpr *expr, void *data) {
    Search *search = data;
    if (expr->kind == EXPR_LAUNCH)
        search->is_missing |=
            !g_hash_table_contains(search->checked, &(SpanPair){.place = expr->span});
    else if (expr->function && expr->function->is_kernel && expr->function->body)
        search->is_missing |=
            !g_hash_table_contains(search->checked, &(SpanPair){.kernel = expr->function->span});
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

bool checked_launches_miss_among(CheckedLaunches *checked, const GPtrArray *functions) {
    Search search = {checked, false};
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *each = functions->pdata[i];
        if (each->is_host && !each->is_kernel)
            visit_expressions(each->body, find_missing, &search);
    }
    return search.is_missing;
}
