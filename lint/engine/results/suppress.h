// Applies suppression comments to a run's findings, and reports the comments that are dead.
#pragma once

#include "lint/base/finding.h"
#include "lint/engine/config/source_lines.h"

#define UNUSED_RULE "unused-suppression"

typedef struct Suppressions Suppressions;

// `sources` must outlive the result.
Suppressions *suppressions_new(Sources *sources);
void suppressions_free(Suppressions *suppressions);

// Removes each finding that a comment silences, at its own line or at one of its notes.
void suppressions_apply(Suppressions *suppressions, Findings *findings);

// Appends the `unused-suppression` findings of one file, if that rule is on. Call it after all of
// the run's findings have been through suppressions_apply, and only for files that the user asked
// for and that were checked. `enabled` holds a flag for each entry of the rule registry.
void suppressions_report_unused(Suppressions *suppressions, const char *file, const bool *enabled,
                                Findings *findings);
