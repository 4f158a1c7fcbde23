// Tells a long-lived caller when a file's flags or settings may have changed.
#pragma once

#include "lint/engine/config/request.h"

// Text that differs whenever the settings or the compile database that apply to the absolute `file`
// appear, change or go. The caller frees it.
char *configuration_state(const EngineRequest *request, const char *file);
