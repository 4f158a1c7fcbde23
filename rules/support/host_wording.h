// The phrases that the rules about host code share.
#pragma once

#include "rules/rule.h"

// "`kernel`", "cudaMemcpy" or "host code"
const char *event_actor(RuleContext *context, const Event *event);
