// Brings in the project's other files on which the findings of the named ones rest, so that a file
// gets the same findings from its own name as from its folder.
#pragma once

#include "lint/engine/inputs/compile_roots.h"

typedef struct Surroundings Surroundings;

// Lives as long as the run.
Surroundings *surroundings_new(Run *run, Roots *roots);

// Each of these may add jobs of the role JOB_CONTEXT, and returns whether there is more to do.

// The definitions of what the checked jobs call, directly or not. Call it after each parse.
bool surroundings_add_callees(Surroundings *surroundings);
// The callers and the changers that the jobs' checks have asked for.
bool surroundings_add_asked(Surroundings *surroundings);
// Has the files checked in which a named file's finding goes wrong: it may be their own.
bool surroundings_check_origins(Surroundings *surroundings);
// Has the callers of the files' code checked, directly or not. `files` is a set.
bool surroundings_check_callers(Surroundings *surroundings, GHashTable *files);
