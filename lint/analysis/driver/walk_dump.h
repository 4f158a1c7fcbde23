// What the walks found, as text for `--dump-walks`.
#pragma once

#include "lint/analysis/memory/analysis.h"

// Each does nothing unless the options have a stream for it.
void dump_run(const Analysis *analysis, const KernelRun *run);
void dump_events(const Analysis *analysis, const HostWalk *host);
