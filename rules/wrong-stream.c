#include "lint/analysis/eval/runtime_state.h"
#include "lint/analysis/host/stream_choice.h"
#include "lint/cuda/torch_api.h"
#include "lint/ir/visit.h"
#include "rules/support/host_wording.h"
#include "rules/support/tensor_wording.h"

static bool is_frameworks(const StrayWork *stray) {
    const Handle *handle = stray->neighbour ? NULL : handle_of(stray->meant);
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
    static const char *const sources[] = {[OFFER_OWN] = "the enclosing function is given",
                                          [OFFER_CALLERS] = "its caller is given",
                                          [OFFER_MEMBER] = "the function's struct holds"};
    Finding *finding =
        report(context, event->span, stray->object,
               "%s runs on the default stream, not on the stream that %s", actor,
               stray->sibling ? "the function's other launches use" : sources[event->offer]);
    if (stray->sibling)
        note(context, finding, stray->sibling->span, "%s is launched in it here",
             event_actor(context, stray->sibling));
    return finding;
}

static bool find_current_stream(const IrExpr *expr, void *found) {
    const char *name = expr->function && is_torch_name(expr->function->name)
                           ? strrchr(expr->function->name, ':')
                           : NULL;
    if (name && torch_model(name + 1)->effect == TORCH_CURRENT_STREAM)
        *(const IrExpr **)found = expr;
    return true;
}

static bool is_used(const IrUnit *unit, const IrVariable *variable) {
    for (guint i = 0; i < unit->functions->len; i++)
        if (function_names_variable(unit->functions->pdata[i], variable))
            return true;
    return false;
}

// static cudaStream_t stream = at::cuda::getCurrentCUDAStream();
static void check_unit(RuleContext *context) {
    const IrUnit *unit = context->unit->host_pass ? context->unit->host_pass : context->unit;
    for (guint i = 0; i < unit->globals->len; i++) {
        const IrVariable *variable = unit->globals->pdata[i];
        const IrExpr *call = NULL;
        if (variable->initializer && variable->name &&
            (is_stream_type(variable->type) ||
             torch_class(variable->type->library_name) == TORCH_STREAM))
            visit_expression(variable->initializer, find_current_stream, &call);
        if (call && is_used(unit, variable))
            report(context, call->span, NULL,
                   "`%s` keeps the stream that was current when it was initialised", variable->name)
                ->help = "ask for the current stream in each call: it changes with the device, and "
                         "under torch.cuda.stream(...)";
    }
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
        if (stray->event->offer == OFFER_CALLERS)
            move_to_caller(context, finding, stray->event->calls);
    }
}

const Rule rule_wrong_stream = {
    .name = "wrong-stream",
    .summary = "Work goes to the default stream, in code that uses another",
    .yields_to = RULE_NAMES("missing-sync"),
    .check_unit = check_unit,
    .check_host = check,
};
