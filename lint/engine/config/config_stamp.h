// Tells a long-lived caller when a file's flags, settings or headers may have changed.
#pragma once

#include "lint/engine/config/request.h"

// Text that differs whenever the settings or the compile database that apply to the absolute `file`
// appear, change or go. The caller frees it.
char *configuration_state(const EngineRequest *request, const char *file);

// Likewise for these paths; NULL if one of them has changed after the real time `since`.
char *files_state(const GPtrArray *paths, gint64 since);
