// Runs the whole analysis of one file: host code from each root, and each kernel from each launch.
#pragma once

#include "lint/analysis/memory/analysis.h"

typedef struct {
    void *context;
    // One variant of a scenario. Returns whether any fault is still in question, in which case the
    // next variant follows.
    bool (*kernel_walked)(void *context, KernelRun *run, bool is_first_variant);
    // The faults that every variant showed now stand.
    void (*scenario_finished)(void *context);
    // Comes after the kernels that it launches.
    void (*host_walked)(void *context, const HostWalk *walk);
    void (*left_unchecked)(void *context, const IrFunction *function, Span span, const char *why);
    // A walk at sizes that the host merely fails to refuse. If NULL, none is made.
    void (*probe_walked)(void *context, KernelRun *run);
} Observer;

void analysis_run(Analysis *analysis, const Observer *observer);
