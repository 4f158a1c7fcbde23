// Applies the edits that findings carry.
#pragma once

#include "lint/base/finding.h"
#include "lint/engine/config/source_lines.h"

// Whether the finding has a fix and each of its edits meets the text that it expects.
bool fix_is_applicable(const Finding *finding, Sources *sources);
// Whether it is also right for every use of the code. Only such fixes are made unasked.
bool fix_is_certain(const Finding *finding, Sources *sources);

// Rewrites all the files or none, and removes the findings that were fixed. Returns how many,
// or -1 and an error. `sources` keeps the old text, to which the other findings still refer.
int fix_apply(Findings *findings, Sources *sources, GError **error);

// What fix_apply would change, as a unified diff with paths relative to the working folder. Empty
// when nothing would. The caller frees it; report_diff prints it.
GString *fix_diff(const Findings *findings, Sources *sources);
