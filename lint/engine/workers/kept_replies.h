// Keeps the workers' replies for later runs, each with all that it rests on.
#pragma once

#include "lint/engine/link/linker.h"

// `linker` is NULL for a parse, and set for a check. Neither does anything without a store.

// The reply that a worker would give now, or NULL if none is kept.
GVariant *kept_reply_get(Run *run, Job *job, const Linker *linker);
// Returns the reply as it is kept.
GVariant *kept_reply_put(Run *run, Job *job, const Linker *linker, GVariant *reply);
