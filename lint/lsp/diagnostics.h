// Findings in the protocol's terms. A document's results are a JSON object:
//
// - "items": objects, each with a "diagnostic" and the code "actions" that go with it
// - "gaps": how many places went unchecked
// - "is_preview": true if some of the files that bear on the document are yet to be checked
// - "hovers": see hover.h
// - "files": the paths on which the results rest, percent-encoded
#pragma once

#include "lint/engine/engine.h"
#include "lint/lsp/document.h"

// `documents` holds each open Document.
json_t *results_from_run(const EngineResult *run, const Document *document,
                         const GPtrArray *documents);
json_t *results_from_failure(const char *message);

json_t *results_diagnostics(const json_t *results);
// The actions of the diagnostics that share a line with `range`.
json_t *results_actions(const json_t *results, const json_t *range);
