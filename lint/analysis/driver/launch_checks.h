// Chooses the launches to walk, within the budget of each kernel.
#pragma once

#include "lint/analysis/driver/driver.h"
#include "lint/analysis/driver/ledger.h"

typedef struct Checker Checker;

// Lives as long as the analysis.
Checker *checker_new(Analysis *analysis, const Observer *observer, Ledger *ledger);
void check_launches(Checker *checker, const HostWalk *host);
// Checks only the launches that are open in the ledger. Returns whether the walk had any.
bool check_missed_launches(Checker *checker, const HostWalk *host);
// The kernels of the file that no host walk has launched.
void check_unlaunched_kernels(Checker *checker);
