#include "lint/analysis/host/stream_choice.h"
#include "rules/support/host_wording.h"
#include "rules/support/tensor_wording.h"

static bool is_frameworks(const StrayWork *stray) {
    const Handle *handle = stray->neighbour ? NULL : handle_of(stray->event->offered_stream);
    return handle && handle->is_frameworks;
}

static Finding *report_stray(RuleContext *context, const StrayWork *stray) {
    const Event *event = stray->event;
    const char *actor = event_actor(context, event);
    if (stray->neighbour) {
        Finding *finding =
            report(context, event->span, stray->object,
                   "%s runs on the default stream, but other work on %s runs on another", actor,
                   name_of(context, NULL, stray->object));
        note(context, finding, stray->neighbour->span, "%s uses it here, with no wait between",
             event_actor(context, stray->neighbour));
        return finding;
    }
    if (is_frameworks(stray))
        return report(context, event->span, stray->object,
                      "%s runs on the default stream, not on %s's current stream", actor,
                      context->host->framework);
    return report(
        context, event->span, stray->object,
        "%s runs on the default stream, not on the stream that the enclosing function is given",
        actor);
}

static void check(RuleContext *context) {
    g_autoptr(GArray) strays = find_stray_work(context->analysis, context->host);
    for (guint i = 0; i < strays->len; i++) {
        const StrayWork *stray = &g_array_index(strays, StrayWork, i);
        Finding *finding = report_stray(context, stray);
        finding->help = stray->event->launch
                            ? "launch it with <<<grid, block, 0, stream>>>: a non-blocking stream "
                              "and the default stream do not wait for each other"
                            : "pass the stream, using the Async form of the call: a non-blocking "
                              "stream and the default stream do not wait for each other";
        if (is_frameworks(stray)) {
            finding->help =
                uses_tvm_ffi(context)
                    ? "pass the stream that TVMFFIEnvGetStream gives for the tensor's device"
                    : "pass at::cuda::getCurrentCUDAStream() as the stream: under "
                      "torch.cuda.stream(...), the default stream does not wait for the work that "
                      "produces the inputs";
            // A file that ignores the current stream ignores it throughout.
            finding->cause = "framework";
        }
        note_launch_macro(context, finding, stray->event->launch);
        note_calls(context, finding, stray->event->calls);
    }
}

const Rule rule_wrong_stream = {
    .name = "wrong-stream",
    .summary = "Work goes to the default stream, in code that uses another",
    .yields_to = RULE_NAMES("missing-sync"),
    .check_host = check,
};
