// The folder of layers that files and runs share. For each key it holds a record, which is written
// last and atomically, and the precompiled header that the record names.
#pragma once

#include "lint/front/cache/layer.h"

// The layer for this invocation and text: a current one from the folder, else one that is built
// and kept there. NULL if it cannot be kept.
Layer *store_get(Arena *arena, Invocation *invocation, const char *text, const GPtrArray *folders);
