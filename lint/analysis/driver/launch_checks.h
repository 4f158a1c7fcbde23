// Chooses the launches to walk, within the budget of each kernel.
#pragma once

#include "lint/analysis/driver/checked_launches.h"
#include "lint/analysis/driver/driver.h"

typedef struct Checker Checker;

// Lives as long as the analysis.
Checker *checker_new(Analysis *analysis, const Observer *observer);
void check_launches(Checker *checker, const HostWalk *host);
CheckedLaunches *checked_launches(const Checker *checker);
// Checks only the launches that are not among those. Returns whether the walk had any.
bool check_missed_launches(Checker *checker, const HostWalk *host);
// The kernels of the file that no host walk has launched.
void check_unlaunched_kernels(Checker *checker);
