// Which host files have to do with CUDA, though they never mention it.
#pragma once

#include "lint/engine/config/run_state.h"

// Works out which functions of the parsed jobs lead to CUDA. Returns the set of the names through
// which other files reach them; free it with g_hash_table_unref.
GHashTable *involvement_update(const Run *run);
// Whether a parsed job is CUDA code, or calls into some, as of the last update.
bool job_is_involved(const Job *job);

// Adds jobs for those of the run's `host_files` that call into CUDA code, or define something that
// such code calls. Returns whether there were any. The rest of a project is never parsed.
bool involvement_add_related(Run *run);
