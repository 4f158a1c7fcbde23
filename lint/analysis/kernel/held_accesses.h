// The accesses that happen only once a thread has seen what another one wrote: behind a lock, a
// flag or a ticket. Whether that orders them is for a schedule to say.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Sets `is_held` in each, and `hands_off` in the run if there is one.
//   while (atomicCAS(&lock, 0, 1)) {} total += x;
void mark_held_accesses(Terms *terms, KernelRun *run);
