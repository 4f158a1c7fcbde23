// One cause, one finding: which findings are shown as one.
#pragma once

#include "lint/base/finding.h"

// Drops the effects whose cause is gone.
void grouping_drop_orphans(Findings *findings);

// Maps each Finding of `items` to the one that is shown for it: the first of those with its cause.
GHashTable *grouping_leaders(const GPtrArray *items);

// Keeps the leaders, with the other places of their rule as notes, in the order of their places.
void grouping_fold(Findings *findings);

// Orders pointers to findings by path, line, column and rule.
int grouping_compare(const void *first, const void *second);
