// The words for an overrun of memory whose allocation is not in sight.
#pragma once

#include "lint/analysis/kernel/bounds.h"
#include "rules/rule.h"

void explain_unsized_overrun(RuleContext *context, Finding *finding, const Overrun *overrun);
