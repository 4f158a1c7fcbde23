// Which host files have to do with CUDA, though they never mention it.
#pragma once

#include "lint/engine/config/run_state.h"
#include "lint/engine/link/symbols.h"

// Works out which functions of the parsed jobs lead to CUDA.
void involvement_update(const Run *run);
// Whether a parsed job is CUDA code, or calls into some, as of the last update.
bool job_is_involved(const Job *job);

// Each judges by the file's words alone. `job` defines the symbol.
bool file_may_call(const Run *run, const char *file, const Job *job, const Symbol *symbol);
bool file_may_define(const Run *run, const char *file, const Symbol *symbol);

// Adds jobs for those of the run's `host_files` that call into CUDA code, or define something that
// such code calls. Returns whether there were any. The rest of a project is never parsed.
bool involvement_add_related(Run *run);
