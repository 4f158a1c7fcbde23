// What goes wrong in an instance whose arguments were made up may be the fault of those arguments.
#pragma once

#include "lint/base/coverage.h"
#include "lint/base/finding.h"
#include "lint/ir/ir.h"

// In a unit of such instances, turns the findings and faulty verdicts from the given indices on
// into reports that the template went unchecked. Without `reports_gaps` it drops the findings.
void doubt_made_up_instances(const IrUnit *unit, bool reports_gaps, Findings *findings,
                             guint first_finding, Coverage *coverage, guint first_place);
