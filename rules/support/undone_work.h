// The findings of launch-config about work that is left undone.
#pragma once

#include "lint/analysis/kernel/cover.h"
#include "rules/rule.h"

void report_undone_work(RuleContext *context, const Launch *launch, Undone undone);
