#include "lint/analysis/driver/ledger.h"

#include "lint/base/span_pair.h"
#include "lint/ir/visit.h"

typedef struct {
    Ledger *ledger;
    Analysis *analysis;
    const IrFunction *function;
    bool is_open;
} LedgerScan;

Ledger *ledger_new(Arena *arena) {
    return arena_copy(arena, &(Ledger){arena_list(arena), span_pair_table(arena)}, sizeof(Ledger));
}

static bool is_launch(Analysis *analysis, const IrExpr *expr) {
    const CallModel *model =
        expr->kind == EXPR_CALL && expr->function ? function_model(analysis, expr->function) : NULL;
    return expr->kind == EXPR_LAUNCH || (model && call_effect_launches(model->effect));
}

static bool list_site(const IrExpr *expr, void *data) {
    LedgerScan *scan = data;
    if (is_launch(scan->analysis, expr))
        g_ptr_array_add(scan->ledger->sites,
                        arena_copy(scan->analysis->arena, &(LaunchSite){scan->function, expr->span},
                                   sizeof(LaunchSite)));
    return true;
}

void ledger_list(Ledger *ledger, Analysis *analysis, const IrFunction *function) {
    visit_expressions(function->body, list_site, &(LedgerScan){ledger, analysis, function, false});
}

// In a key, no place stands for any.
void ledger_settle(Ledger *ledger, const Launch *launch) {
    const SpanPair pairs[] = {{launch->span, launch->kernel->span},
                              {.place = launch->span},
                              {.kernel = launch->kernel->span}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        g_hash_table_add(ledger->settled, g_memdup2(&pairs[i], sizeof(SpanPair)));
}

bool ledger_has_settled(const Ledger *ledger, const Launch *launch) {
    return g_hash_table_contains(ledger->settled, &(SpanPair){launch->span, launch->kernel->span});
}

bool ledger_is_open(const Ledger *ledger, const LaunchSite *site) {
    return !g_hash_table_contains(ledger->settled, &(SpanPair){.place = site->span});
}

bool ledger_has_site_among(const Ledger *ledger, const GPtrArray *functions) {
    for (guint i = 0; i < ledger->sites->len; i++) {
        const LaunchSite *site = ledger->sites->pdata[i];
        if (ledger_is_open(ledger, site) &&
            g_ptr_array_find((GPtrArray *)functions, site->function, NULL))
            return true;
    }
    return false;
}

static bool find_open(const IrExpr *expr, void *data) {
    LedgerScan *scan = data;
    if (is_launch(scan->analysis, expr))
        scan->is_open |= ledger_is_open(scan->ledger, &(LaunchSite){.span = expr->span});
    else if (expr->function && expr->function->is_kernel && expr->function->body)
        scan->is_open |= !g_hash_table_contains(scan->ledger->settled,
                                                &(SpanPair){.kernel = expr->function->span});
    return !scan->is_open;
}

bool ledger_is_open_among(const Ledger *ledger, Analysis *analysis, const GPtrArray *functions) {
    LedgerScan scan = {.ledger = (Ledger *)ledger, .analysis = analysis};
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *each = functions->pdata[i];
        if (each->is_host && !each->is_kernel)
            visit_expressions(each->body, find_open, &scan);
    }
    return scan.is_open;
}
