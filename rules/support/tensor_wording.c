#include "rules/support/tensor_wording.h"

#include "lint/cuda/torch_api.h"

void note_tensor(RuleContext *context, Finding *finding, const Object *object, const char *size) {
    const char *name = object->name ? name_of(context, NULL, object) : "the tensor";
    const char *shape = object->tensor->shape;
    const char *kind = object->space == SPACE_HOST     ? "a CPU tensor"
                       : object->space == SPACE_PINNED ? "a pinned tensor"
                                                       : "a tensor";
    const char *source =
        object->origin ? text(context, " from `%s`", object->origin) : ", declared here";
    size = size ? text(context, " (%s)", size) : "";
    if (shape)
        note(context, finding, object->span, "%s has %s%s, and is %s%s", name, shape, size, kind,
             source);
    else
        note(context, finding, object->span, "%s is %s%s%s", name, kind, size, source);
    note_calls(context, finding, object->calls);
}

void cure_for_tensor(Finding *finding, const Object *object) {
    static const struct {
        const char *rule, *cure;
    } cures[] = {
        {"host-pointer", "make it with the `options()` of a CUDA tensor, or move it there with "
                         "`.to(device)`"},
        {"device-pointer-on-host", "read it with `.item()`, or work on a copy from `.cpu()`"},
        {"uninitialized-read",
         "`empty` does not initialise: make it with `zeros`, or call `zero_()` "
         "first"},
        {"use-after-free", "keep the tensor in a variable for as long as its pointer is used: the "
                           "next allocation may get its memory"},
    };
    for (size_t i = 0; object && object->tensor && i < G_N_ELEMENTS(cures); i++)
        if (g_str_equal(finding->rule, cures[i].rule))
            finding->help = cures[i].cure;
}

static bool is_tensor(const IrVariable *variable) {
    const IrType *type = variable->type->is_reference ? variable->type->element : variable->type;
    return variable->name && type->library_name && torch_class(type->library_name) == TORCH_TENSOR;
}

const char *tensor_parameter(const IrFunction *function, const char *name) {
    const char *first = NULL;
    for (int i = function->parameter_count; i-- > 0;) {
        if (!is_tensor(function->parameters[i]))
            continue;
        first = function->parameters[i]->name;
        if (g_strcmp0(first, name) == 0)
            break;
    }
    return first;
}

bool uses_tvm_ffi(const RuleContext *context) {
    return context->host && g_strcmp0(context->host->framework, "tvm-ffi") == 0;
}
