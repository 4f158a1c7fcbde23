#include "rules/rule.h"

// The runtime keeps a launch's error until it is read, so any later check covers it.
static void check(RuleContext *context) {
    const GPtrArray *events = context->host->events;
    guint first = events->len;
    while (first > 0 && ((const Event *)events->pdata[first - 1])->kind != EVENT_ERROR_CHECK)
        first--;
    for (guint i = first; i < events->len; i++) {
        const Event *event = events->pdata[i];
        if (event->launch && !event->replayed_by)
            report(context, event->span, NULL, "nothing checks whether this launch of `%s` failed",
                   event->launch->kernel->name)
                ->help = "check cudaGetLastError() after it: cudaDeviceSynchronize does not report "
                         "a launch that never started";
    }
}

const Rule rule_unchecked_launch = {
    .name = "unchecked-launch",
    .summary = "A launch whose error nobody reads",
    .is_off_by_default = true,
    .check_host = check,
};
