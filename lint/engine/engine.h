// The one entry point of the command line and the language server: paths in, findings out.
#pragma once

#include "lint/engine/config/request.h"

// Reads the settings and the compile database afresh, and prints nothing. Call it from a process
// with one thread. To cancel a run, kill the process that called: its workers die with it, and
// they leave no file behind.
EngineResult *engine_run(const EngineRequest *request);
void engine_result_free(EngineResult *result);

// How many of the NULL-terminated `words` the compiler flag at their start takes: 0 if it is no
// such flag, -1 with an error if its value is wrong.
int engine_flag_length(const char *const *words, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineResult, engine_result_free)
