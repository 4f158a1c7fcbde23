// Walks each launch in each of its scenarios, within the budget of its kernel.
#pragma once

#include "lint/analysis/driver/driver.h"

typedef struct Checker Checker;

// Lives as long as the analysis.
Checker *checker_new(Analysis *analysis, const Observer *observer);
void check_launches(Checker *checker, const HostWalk *host);
// The kernels of the file that no host walk has launched.
void check_unlaunched_kernels(Checker *checker);
