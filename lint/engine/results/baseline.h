// A record of known findings, so that a run shows only new ones. It holds them as they are before
// they are merged, so that a known one never hides a new one.
#pragma once

#include "lint/base/finding.h"
#include "lint/engine/config/source_lines.h"

// Paths in the file are relative to its folder.
bool baseline_write(const char *path, const Findings *findings, Sources *sources, GError **error);

// Removes the findings that the file records. Returns how many they would be when merged, or -1
// and an error.
int baseline_apply(const char *path, Findings *findings, Sources *sources, GError **error);
