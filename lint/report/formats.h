// The renderers behind report_findings, and what they share.
#pragma once

#include <jansson.h>

#include "lint/report/report.h"

typedef struct {
    GString *out;
    const Findings *findings;
    Sources *sources;
    const ReportOptions *options;
    const char *root;      // paths below this folder are printed relative to it
    const char *real_root; // the same folder with its links resolved; may be NULL
} Report;

void render_text(const Report *report);
void render_concise(const Report *report);
void render_github(const Report *report);
void render_json(const Report *report);
void render_sarif(const Report *report);
void render_coverage(const Report *report);

// Appends the lines that draw the picture, each after `margin`.
void append_picture(GString *out, const char *margin, Picture picture);

// The part of `file` below the report's root, or all of it.
const char *report_path(const Report *report, const char *file);
// Appends FILE:LINE:COLUMN, printable.
void append_place(const Report *report, GString *out, Span span);
// Appends the note's message and its place, printable.
void append_note(const Report *report, GString *out, const Note *note);
// Takes over `document`.
void append_json(GString *out, json_t *document);
