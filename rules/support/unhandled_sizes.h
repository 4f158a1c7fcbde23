// What goes wrong in a kernel at odd, small or large sizes that its host code lets through.
#pragma once

#include "rules/rule.h"

void report_unhandled_sizes(RuleContext *context);
// The same for what needs no walk of its own: work past the threads, and data past an array.
void report_unchecked_lengths(RuleContext *context);
