#include "lint/analysis/kernel/doubles.h"
#include "lint/cuda/arch.h"
#include "rules/rule.h"

static void check(RuleContext *context) {
    const IrUnit *unit = context->unit;
    for (guint i = 0; i < unit->functions->len && !arch_has_doubles(unit->arch); i++) {
        const IrFunction *kernel = unit->functions->pdata[i];
        Crossing crossing =
            kernel->is_kernel && kernel->body ? kernel_double_crossing(kernel) : (Crossing){0};
        if (!crossing.variable)
            continue;
        Finding *finding =
            report(context, crossing.span, NULL,
                   "%s carries doubles between the host and `%s`, but sm_%d has none",
                   name_of(context, crossing.variable->name, NULL), kernel->name, unit->arch);
        finding->label = text(context,
                              "its type is `%s`; the device reads each double's bytes as a float, "
                              "and nothing converts them",
                              crossing.variable->type->spelling);
        finding->help = "use float on both sides, or build for sm_13 or later";
    }
}

const Rule rule_double_kernel_arg = {
    .name = "double-kernel-arg",
    .summary = "Doubles cross between host and device on a target that has none",
    .check_unit = check,
};
