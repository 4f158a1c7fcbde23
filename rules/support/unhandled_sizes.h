// What goes wrong in a kernel at odd, small or large sizes that its host code lets through.
#pragma once

#include "rules/rule.h"

void report_unhandled_sizes(RuleContext *context);
