#include "lint/analysis/host/strided_tensors.h"
#include "rules/support/tensor_wording.h"

static const char *cure(RuleContext *context, const TensorMemory *tensor, const char *name,
                        bool is_written) {
    if (uses_tvm_ffi(context))
        return text(
            context,
            "check `IsContiguous()` of %s with TVM_FFI_ICHECK, or give the kernel its strides",
            name);
    if (tensor->strided_by && g_str_has_suffix(tensor->strided_by, "_like"))
        return "it has the strides of the tensor that it is made like: call `.contiguous()` on "
               "that one first";
    if (is_written)
        return text(context,
                    "check `is_contiguous()` of %s with TORCH_CHECK, or give the kernel its "
                    "strides; `.contiguous()` would send the results to a copy",
                    name);
    return tensor->strided_by ? "call `.contiguous()` on it, or give the kernel its strides"
                              : text(context,
                                     "check `is_contiguous()` of %s with TORCH_CHECK, call "
                                     "`.contiguous()` on it, or give the kernel its strides",
                                     name);
}

static void report_use(RuleContext *context, const Event *event, const Use *use,
                       const Access *access) {
    const Object *object = use->object;
    const TensorMemory *tensor = object->tensor;
    const char *name = name_of(context, tensor->strided_name, object);
    const char *kernel = event->launch->kernel->name;
    Finding *finding =
        report(context, tensor->pointer_span, NULL,
               "%s may not be contiguous, but `%s` indexes it as if it were", name, kernel);
    finding->label = tensor->strided_by
                         ? text(context, "its strides come from `%s`", tensor->strided_by)
                         : "a caller may pass a transposed or sliced view";
    finding->help = cure(context, tensor, name, use->write != NULL);
    note(context, finding, access->span, "the kernel %s it here", access_verb(access));
    group_by_kernel(context, finding);
}

static void check(RuleContext *context) {
    for (guint i = 0; i < context->host->events->len; i++) {
        const Event *event = context->host->events->pdata[i];
        for (guint j = 0; event->launch && j < event->launch->uses->len; j++) {
            const Use *use = event->launch->uses->pdata[j];
            const Access *access = find_dense_use(context->analysis, event, use);
            if (access && !is_reported(context, use->object->tensor->pointer_span, NULL))
                report_use(context, event, use, access);
        }
    }
}

const Rule rule_non_contiguous = {
    .name = "non-contiguous",
    .summary = "A tensor that may be strided is indexed as dense",
    .is_off_by_default = true,
    .group = GROUP_HARDENING,
    .check_host = check,
};
