// The files of the project that may bear on a job, going by their words alone. Each list has the
// nearest first, and the caller frees it.
#pragma once

#include "lint/engine/config/run_state.h"
#include "lint/engine/link/symbols.h"

// Those that may define a symbol which `job` needs while `root` is checked. Unless `is_known`, as
// when no definition is in sight, it looks for one in headers too.
GPtrArray *candidates_to_define(const Run *run, const Job *root, const Job *job,
                                const Symbol *symbol, bool is_known);
// Those that may call a function that the job defines.
GPtrArray *candidates_to_call(const Run *run, const Job *job, const Symbol *symbol);
// Those that the run has not read, and that may change the member or the global `name` of what has
// this holder_key. An empty name stands for any member.
GPtrArray *candidates_to_change(const Run *run, const Job *job, const char *key, const char *name);

// Whether some job has parsed the file, as its own or as a part.
bool candidate_is_read(const Run *run, const char *file);
