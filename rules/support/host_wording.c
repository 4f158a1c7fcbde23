#include "rules/support/host_wording.h"

const char *event_actor(RuleContext *context, const Event *event) {
    return event->launch ? text(context, "`%s`", event->launch->kernel->name)
           : event->call ? event->call
                         : "host code";
}
