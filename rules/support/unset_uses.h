// Reports the values that a walk used though nothing had set them.
#pragma once

#include "rules/rule.h"

// Those of the kernel's run if there is one, and else those of the host's walk.
void report_unset_uses(RuleContext *context);
