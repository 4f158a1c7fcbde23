// What the present share of a file's check has to do for a kernel.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef enum {
    TASK_UNDECIDED,
    TASK_CHECK,
    TASK_SUMMARISE, // a later share checks it, but the host's rules here need to know what it
                    // touches
    TASK_NONE,
} KernelTask;

// Once for all the instances at `place`, which is interned.
KernelTask kernel_task_decide(Analysis *analysis, const IrFunction *kernel, const char *place);
// Fills in what the launch uses, and asks no rule. Returns the steps that it took.
int64_t summarise_launch(Analysis *analysis, const HostWalk *host, Launch *launch);
