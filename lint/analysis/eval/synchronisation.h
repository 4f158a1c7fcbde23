// Counts the barriers, collectives and waits that a thread passes, and records them.
#pragma once

#include "lint/analysis/eval/tracing.h"

// How many synchronisations of that reach the thread has passed.
Term *phase_of(const Walk *walk, Scope scope);
// Notes in the access how far its thread has got.
void stamp_access(Walk *walk, Access *access);

// `meeting` gives the name, the scope, the span, and for a warp the lanes.
void record_barrier(Walk *walk, Barrier meeting);
// In a trace, the same as a step that combines its threads' values. NULL if it was not recorded.
Step *trace_meeting(Walk *walk, const Barrier *meeting, Combination combination, Term *value);
// Something that may order the threads of `scope`, and that not all of them need reach.
void record_possible_sync(Walk *walk, Scope scope);
// As above, for code that may also hold a fence or wait for copies.
void record_unseen_sync(Walk *walk, Scope scope);
// A collective among lanes that are not known.
void record_possible_exchange(Walk *walk);
void record_fence(Walk *walk);
// The thread leaves the kernel from wherever it is.
void record_exit(Walk *walk);

void commit_copies(Walk *walk);
// Waits for all groups but the `spared` latest.
void await_copies(Walk *walk, Term *spared);
void await_next_copies(Walk *walk);
// Commits what is left, and waits for everything.
void await_all_copies(Walk *walk);
