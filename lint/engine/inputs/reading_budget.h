// How much else a run reads for the sake of the files that were named. A weight is about a
// millisecond, but it is reckoned from source text, so that neither the machine nor the cache
// changes what is read.
#pragma once

#include "lint/engine/config/run_state.h"

// What a file may do for the named ones, and so how many eighths of the budget may be spent once it
// is read. The budget's floor is open to all.
typedef enum {
    WORTH_FAR_CALLEE = 1,
    WORTH_FURTHER_CALLER = 3,
    WORTH_CHANGER = 4,
    WORTH_CALLEE = 5,
    WORTH_FIRST_CALLER = 7,
    WORTH_INCLUDER = 8,
    WORTH_GPU_CALLEE = 12,
    WORTH_JUDGE = 32, // it may rule out a finding
} Worth;

// What reading the file would add to the run; 0 if it has a job.
guint64 budget_weigh(Run *run, const char *file);
bool budget_has_room(Run *run, guint64 weight, Worth worth);
// Whether the file may be read, in which case it is paid for; else it is noted as left out.
bool budget_admits(Run *run, const char *file, Worth worth);
// Replaces the estimate for a job that has been parsed by what it took.
void budget_settle(Run *run, const Job *job);
// Of `count` parses of the file that together read `bytes` of the project's text.
guint64 budget_weight_of_parses(const char *file, guint64 count, guint64 bytes);
