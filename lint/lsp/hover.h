// What the editor shows over a kernel, an entry point or an access.
#pragma once

#include "lint/engine/config/run_coverage.h"
#include "lint/lsp/positions.h"

// An array with one of the protocol's Hover objects for each such place in the document.
json_t *hovers_from_coverage(const View *view, const RunCoverage *coverage);
// The innermost one at the position, or JSON's null.
json_t *hover_at(const json_t *hovers, const json_t *position);
