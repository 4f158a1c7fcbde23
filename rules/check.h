// Runs the analysis and the rules over one file.
#pragma once

#include "lint/analysis/memory/analysis_options.h"
#include "lint/base/coverage.h"
#include "lint/base/finding.h"

// `enabled` holds a flag for each entry of the rule registry. Findings may lie in other files, and
// are not yet merged.
void rules_check(const IrUnit *unit, const AnalysisOptions *options, const bool *enabled,
                 Findings *findings, Coverage *coverage);
