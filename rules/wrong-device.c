#include "lint/analysis/host/device_choice.h"
#include "rules/support/host_wording.h"
#include "rules/support/tensor_wording.h"

static const char *handle_name(RuleContext *context, const Term *handle) {
    const char *kind = handle_of(handle)->is_event ? "event" : "stream";
    return handle->symbol->name ? text(context, "the %s `%s`", kind, handle->symbol->name)
                                : text(context, "the %s", kind);
}

static const char *guard_cure(RuleContext *context, const Object *object) {
    const IrFunction *root = context->host->root;
    const char *tensor = tensor_parameter(root, object->name);
    if (!tensor)
        return text(context, "make the tensor's device current first, with %s",
                    uses_tvm_ffi(context) ? "ffi::CUDADeviceGuard" : "at::cuda::CUDAGuard");
    return uses_tvm_ffi(context)
               ? text(context,
                      "start `%s` with `ffi::CUDADeviceGuard guard(%s.device().device_id);`",
                      root->name, tensor)
               : text(context, "start `%s` with `const at::cuda::CUDAGuard guard(%s.device());`",
                      root->name, tensor);
}

static Finding *report_memory(RuleContext *context, const ForeignUse *use) {
    const Object *object = use->object;
    Finding *finding = report(context, use->event->span, NULL,
                              "%s runs on the current device, but %s %s on another one",
                              event_actor(context, use->event), name_of(context, NULL, object),
                              object->is_frameworks ? "may be" : "is");
    if (object->is_frameworks) {
        finding->help = guard_cure(context, object);
        // A file that lacks guards lacks them throughout.
        finding->cause = "guards";
    } else {
        finding->help = "select that device with cudaSetDevice, or enable peer access to it";
        note_allocation(context, finding, object);
    }
    return finding;
}

static Finding *report_handle(RuleContext *context, const ForeignUse *use) {
    const char *name = handle_name(context, use->handle);
    Finding *finding = use->kind == FOREIGN_STREAM
                           ? report(context, use->event->span, NULL,
                                    "%s is launched into %s, which belongs to another device",
                                    event_actor(context, use->event), name)
                           : report(context, use->event->span, NULL,
                                    "%s is recorded in a stream of another device", name);
    finding->help = "streams and events belong to the device that was current when they were "
                    "created: call cudaSetDevice first";
    bool is_frameworks = handle_of(use->handle)->is_frameworks;
    if (is_frameworks)
        finding->help = "each device has its own current stream: construct the device guard first, "
                        "and then get the stream";
    note(context, finding, handle_of(use->handle)->span, "%s is %s here", name,
         is_frameworks ? "obtained" : "created");
    return finding;
}

static Finding *report_use(RuleContext *context, const ForeignUse *use) {
    if (use->kind == NO_SELECTION) {
        Finding *finding = report(context, use->event->span, NULL,
                                  "%s is launched on whichever device is current, but unlike `%s`, "
                                  "other functions on the same object select its device first",
                                  event_actor(context, use->event), context->host->root->name);
        finding->help = "call cudaSetDevice here too, unless the process only ever uses one device";
        note(context, finding, use->siblings_selection->span,
             "one of them selects it here, in or through this call");
        return finding;
    }
    if (use->kind == UNSELECTED_USE) {
        const char *name = name_of(context, NULL, use->object);
        bool is_allocation = use->event->device == use->selection->chosen_device;
        Finding *finding =
            is_allocation
                ? report(context, use->event->span, NULL,
                         "%s uses %s, which was allocated before the device was selected",
                         event_actor(context, use->event), name)
                : report(context, use->event->span, NULL,
                         "%s runs on whichever device is current, though other work on %s runs on "
                         "the selected one",
                         event_actor(context, use->event), name);
        finding->help = "select the device first, on every path";
        note_allocation(context, finding, use->object);
        return finding;
    }
    if (use->kind == EARLY_HANDLE) {
        Finding *finding =
            report(context, use->event->span, NULL, "%s is created before its device is selected",
                   handle_name(context, use->handle));
        finding->help = "call cudaSetDevice first: a stream belongs to the device that was current "
                        "when it was created";
        return finding;
    }
    Finding *finding = (use->object ? report_memory : report_handle)(context, use);
    finding->label =
        text(context,
             "for example, it belongs to device %" PRId64 " while device %" PRId64 " is current",
             use->own_device, use->used_device);
    return finding;
}

static void check(RuleContext *context) {
    g_autoptr(GArray) uses = find_foreign_uses(context->analysis, context->host);
    for (guint i = 0; i < uses->len; i++) {
        const ForeignUse *use = &g_array_index(uses, ForeignUse, i);
        Finding *finding = report_use(context, use);
        note_calls(context, finding, use->event->calls);
        if (use->selection)
            note(context, finding, use->selection->span, "the device is selected here");
    }
}

const Rule rule_wrong_device = {
    .name = "wrong-device",
    .summary = "A stream, an event or memory of one device is used while another is current",
    .check_host = check,
};
