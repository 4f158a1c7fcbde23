// The phrases that the rules about host code share.
#pragma once

#include "lint/analysis/host/implied_memory.h"
#include "rules/rule.h"

// "`kernel`", "cudaMemcpy" or "host code"
const char *event_actor(RuleContext *context, const Event *event);

// Reports the contradictions about a caller's memory whose blamed claim is of one of the `kinds`, a
// bit for each.
void report_contradictions(RuleContext *context, unsigned kinds, const char *help);
// "`p`, which was never set"
const char *unset_text(RuleContext *context, const IrVariable *variable);
