// Findings about the arrays that a library call is given, for the rules that name their cause.
#pragma once

#include "rules/rule.h"

void report_library_overruns(RuleContext *context);
void report_library_misalignments(RuleContext *context);
