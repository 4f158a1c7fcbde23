// A record of known findings, so that a run shows only new ones.
#pragma once

#include "lint/base/finding.h"
#include "lint/engine/config/source_lines.h"

// Writes the file atomically. Paths in it are relative to its folder.
bool baseline_write(const char *path, const Findings *findings, Sources *sources, GError **error);

// Removes the findings that the file records. Returns how many, or -1 and an error.
int baseline_apply(const char *path, Findings *findings, Sources *sources, GError **error);
