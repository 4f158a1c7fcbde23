// Findings and spans as values that a worker can send to its parent. Text goes as bytes, since it
// need not be UTF-8.
#pragma once

#include "lint/base/finding.h"

GVariant *wire_from_findings(const Findings *findings);
Findings *wire_to_findings(GVariant *value);

// Arrays of Span.
GVariant *wire_from_spans(const GArray *spans);
GArray *wire_to_spans(GVariant *value);
