#include "lint/ir/visit.h"
#include "rules/rule.h"

static bool is_within(Span place, Span extent) {
    Span end = {extent.file, extent.end_line, extent.end_column, 0, 0};
    return place.file == extent.file && span_compare(extent, place) <= 0 &&
           span_compare(place, end) < 0;
}

static bool find_launch(const IrExpr *expr, void *found) {
    *(bool *)found |= expr->kind == EXPR_LAUNCH;
    return !*(bool *)found;
}

static bool launches(const IrFunction *function) {
    bool found = false;
    visit_expressions(function->body, find_launch, &found);
    return found;
}

static bool find_call(const IrExpr *expr, void *callee) {
    if (expr->function == *(const IrFunction **)callee)
        *(const IrFunction **)callee = NULL;
    return *(const IrFunction **)callee;
}

// kernel<<<blocks_for(n), 256>>>();
static bool gives_size_to_launcher(const IrUnit *unit, const IrFunction *function) {
    const IrType *result = function->result_type;
    const IrFunction *uncalled = function;
    if (result->kind != TYPE_INT && g_strcmp0(result->library_name, "dim3") != 0)
        return false;
    for (guint i = 0; i < unit->functions->len && uncalled; i++)
        if (launches(unit->functions->pdata[i]))
            visit_expressions(((const IrFunction *)unit->functions->pdata[i])->body, find_call,
                              &uncalled);
    return !uncalled;
}

// Where code is lost, clang warns of what remains: a loop seems never to change its counter.
static bool is_in_gpu_code(const IrUnit *unit, Span place) {
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *function = unit->functions->pdata[i];
        if (!function->body || function->is_damaged || function->is_vendored ||
            !is_within(place, function->body->span))
            continue;
        if (function->is_kernel || function->is_device || launches(function) ||
            gives_size_to_launcher(unit, function))
            return true;
    }
    return false;
}

// 127.5 stored as 127 is seldom a mistake; 0.5 stored as 0 is one.
static bool only_drops_fraction(const IrWarning *warning) {
    return g_str_equal(warning->option, "-Wliteral-conversion") &&
           g_pattern_match_simple("*changes value*", warning->message) &&
           !g_str_has_suffix(warning->message, " to 0");
}

static void check(RuleContext *context) {
    const IrUnit *unit = context->unit;
    for (guint i = 0; i < unit->warnings->len; i++) {
        const IrWarning *warning = unit->warnings->pdata[i];
        if (only_drops_fraction(warning) || !is_in_gpu_code(unit, warning->span) ||
            is_reported(context, warning->span, NULL))
            continue;
        Finding *finding =
            report(context, warning->span, NULL, "%s (%s)", warning->message, warning->option);
        finding->help =
            "this is clang's own warning; nvcc accepts the code, but it seldom does what was meant";
        finding->cause = text(context, "%d %s", warning->span.line, warning->option);
    }
}

const Rule rule_clang_warning = {
    .name = "clang-warning",
    .summary =
        "Clang sees a near-certain mistake in device code, or in a function that launches a kernel",
    .check_unit = check,
};
