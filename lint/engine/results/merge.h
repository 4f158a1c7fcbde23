#include "lint/engine/config/run_state.h"

void merge_jobs(Run *run);
// Whether, with the jobs that are checked so far, some input has a comment that silences nothing.
bool merge_finds_dead_comment(const Run *run);
