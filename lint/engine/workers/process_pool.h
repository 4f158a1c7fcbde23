// Runs tasks in forked processes, so that a crash or an overrun costs only its own task.
#pragma once

#include <glib.h>

#include "lint/base/arena.h"
#include "lint/engine/workers/process_limits.h"

typedef struct {
    int count; // processes at a time
    Limits limits;
    GArray *exiting;
    void *context;
    // In the worker. The reply is a dictionary (a{sv}).
    GVariant *(*work)(void *context, void *task);
    // In the parent, as each task ends. Either `reply` or `failure` is NULL.
    void (*finish)(void *context, void *task, GVariant *reply, const char *failure);
} Workers;

// Starts the tasks in their order; `finish` may add to them. A signal that ends this process ends
// the workers first.
void workers_run(const Workers *workers, const GPtrArray *tasks);

// For the workers that have replied. Only freeing the arena waits for their teardown.
GArray *workers_exiting_new(Arena *arena);
