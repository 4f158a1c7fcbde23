// Prints findings in each of the output formats.
#pragma once

#include <stdio.h>

#include "lint/base/finding.h"
#include "lint/engine/config/run_coverage.h"
#include "lint/engine/config/source_lines.h"

typedef enum {
    REPORT_TEXT,
    REPORT_CONCISE,
    REPORT_JSON,
    REPORT_SARIF,
    REPORT_GITHUB,
} ReportFormat;

typedef struct {
    ReportFormat format;
    bool use_colour;
    const char *version;         // cudalint's own
    bool is_partial;             // part of the job could not be done
    const RunCoverage *coverage; // may be NULL
    bool lists_coverage;         // JSON has it place by place
} ReportOptions;

bool report_format_from_name(const char *name, ReportFormat *format);
// Whether `out` is a terminal that shows colour, and NO_COLOR does not forbid it.
bool report_wants_colour(FILE *out);

// Prints all of a run's findings, in their order; call it once, even if there are none. Paths below
// the working folder are printed relative to it.
void report_findings(FILE *out, const Findings *findings, Sources *sources,
                     const ReportOptions *options);

// Prints the options' coverage for people, kernel by kernel.
void report_coverage(FILE *out, Sources *sources, const ReportOptions *options);

// Prints the result of fix_diff: byte for byte, except to a terminal or a CI log.
void report_diff(FILE *out, const GString *diff);

// One line of valid UTF-8 that no terminal or CI runner takes for a command. For any message that
// quotes a path or source text. The caller frees it.
char *report_printable(const char *text);
