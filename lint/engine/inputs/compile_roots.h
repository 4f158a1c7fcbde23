// Chooses the files to compile, so that a header or a fragment is seen as its includer sees it.
#pragma once

#include "lint/engine/config/run_state.h"

// Returns false if the file has a job already, or its flags cannot be had.
bool job_add(Run *run, const char *file, JobRole role);

typedef struct Roots Roots;

// Lives as long as the run.
Roots *roots_new(Run *run);

// Each of these adds jobs to the run, for inputs that are not settled.

// For the source files, and for the headers too if `takes_headers`: the input itself, unless
// another input includes it.
void roots_add_inputs(Roots *roots, bool takes_headers);
// The files of the project that include the input. A header gets one, and when that is parsed,
// others that use it in other ways.
typedef enum { INCLUDERS_OF_FRAGMENTS, FIRST_INCLUDERS, FURTHER_INCLUDERS } Includers;
void roots_add_includers(Roots *roots, Includers which);

// The source file itself, or the one whose fragment it is.
const char *roots_compiled_through(Roots *roots, const char *file);
