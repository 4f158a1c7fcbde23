// Findings and coverage as values that a worker can send to its parent. Text goes as bytes, since
// it need not be UTF-8.
#pragma once

#include "lint/base/coverage.h"
#include "lint/base/finding.h"
#include "lint/front/front.h"

GVariant *wire_from_findings(const Findings *findings);
Findings *wire_to_findings(GVariant *value);

GVariant *wire_from_coverage(const Coverage *coverage);
Coverage *wire_to_coverage(GVariant *value);

// Lists of TranslationUnit. Their units are left out.
GVariant *wire_from_units(const GPtrArray *translation_units);
GPtrArray *wire_to_units(Arena *arena, GVariant *value);

// Lists of Span. The caller frees the result.
GVariant *wire_from_spans(const GArray *spans);
GArray *wire_to_spans(GVariant *value);
