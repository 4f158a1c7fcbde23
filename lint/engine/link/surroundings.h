// Brings in the project's other files on which the findings of the named ones rest, so that a file
// gets the same findings from its own name as from its folder.
#pragma once

#include "lint/engine/inputs/compile_roots.h"

typedef struct Surroundings Surroundings;

// Lives as long as the run.
Surroundings *surroundings_new(Run *run, Roots *roots);

// Each of these may add jobs of the role JOB_CONTEXT, and returns whether there is more to do.

// The files that define what the checked jobs call, and those that call the named files' GPU code,
// which are checked too. The most useful for their weight come first. Call it after each parse.
bool surroundings_add_neighbours(Surroundings *surroundings);
// The files that may change the members and globals that the jobs' checks took as unknown.
bool surroundings_add_changers(Surroundings *surroundings);
// With no caller in sight any argument is free, which gives findings that a caller rules out.
bool surroundings_confirm_findings(Surroundings *surroundings);
// Has the files checked in which a named file's finding goes wrong: it may be their own.
bool surroundings_check_origins(Surroundings *surroundings);
// Has all of the named files' callers checked in full, and not only for their GPU code.
bool surroundings_widen(Surroundings *surroundings);
