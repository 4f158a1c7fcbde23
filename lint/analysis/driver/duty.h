// What the present share of a file's check has to do for a kernel.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef enum {
    DUTY_UNDECIDED,
    DUTY_CHECK,
    DUTY_SURVEY, // a later share checks it, but the host's rules here need to know what it touches
    DUTY_NONE,
} Duty;

// Once for all the instances at `place`, which is interned.
Duty duty_decide(Analysis *analysis, const IrFunction *kernel, const char *place);
// Fills in what the launch uses, and asks no rule. Returns the steps that it took.
int64_t duty_survey(Analysis *analysis, const HostWalk *host, Launch *launch);
