// The GPU architectures that a file is compiled for.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>

typedef struct {
    int arch;    // 75 means sm_75
    char suffix; // 'a' as in sm_90a, 'f' as in sm_100f, or 0
} GpuTarget;

// A list of GpuTarget, which targets_add keeps ascending and distinct.
GArray *targets_new(Arena *arena);
void targets_add(GArray *targets, GpuTarget target);
void targets_add_all(GArray *targets, const GArray *more);

// Adds what one value of -arch means to the toolkit of that version (12040 is 12.4). `native`
// adds nothing. False if it is no such value.
bool targets_add_named(GArray *targets, const char *name, int toolkit_version);
