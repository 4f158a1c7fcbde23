// Which settings, rules and compiler flags apply to a file.
#pragma once

#include "lint/engine/config/run_state.h"

// Each function here records its errors in the run, and then returns false or NULL.

// Checks and reads the request's rule names, flags and build folder.
bool project_start(Run *run);

const Project *project_of_folder(Run *run, const char *folder);
// The database's flags, then the settings', then the request's. They live as long as the run.
CompileFlags *project_flags(Run *run, const char *file);
bool project_compiles(Run *run, const char *file);
// The files of the database that the request names; empty if it names none.
const GPtrArray *project_database_files(Run *run);
