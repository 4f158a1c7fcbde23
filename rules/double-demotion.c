#include "lint/analysis/kernel/doubles.h"
#include "lint/cuda/arch.h"
#include "rules/rule.h"

// Doubles that come from the host are another rule's fault, with all that is computed from them.
static GHashTable *functions_given_doubles(const IrUnit *unit) {
    GHashTable *given = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < unit->functions->len; i++) {
        const IrFunction *kernel = unit->functions->pdata[i];
        if (!kernel->is_kernel || !kernel->body || !kernel_double_crossing(kernel).variable)
            continue;
        g_autoptr(GPtrArray) reached = function_closure(kernel);
        for (guint j = 0; j < reached->len; j++)
            g_hash_table_add(given, reached->pdata[j]);
    }
    return given;
}

static void check(RuleContext *context) {
    if (arch_has_doubles(context->unit->arch))
        return;
    g_autoptr(GPtrArray) functions = device_functions(context->unit);
    g_autoptr(GHashTable) given = functions_given_doubles(context->unit);
    for (guint i = 0; i < functions->len; i++) {
        const IrFunction *function = functions->pdata[i];
        const IrExpr *first =
            g_hash_table_contains(given, function) ? NULL : first_double(function);
        if (!first)
            continue;
        Finding *finding = report(context, first->span, NULL,
                                  "`%s` computes in double, which sm_%d runs in single precision",
                                  function->name, context->unit->arch);
        finding->label = "this has about 7 significant digits there, not 16";
        finding->help =
            "use float, with an f on literals and math functions, or build for sm_13 or later";
    }
}

const Rule rule_double_demotion = {
    .name = "double-demotion",
    .summary = "Device code computes in double on a target that runs it in single precision",
    .check_unit = check,
};
