// Quick looks at source text, to decide which files are worth parsing. Comments and literals do
// not count.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Whether the text names CUDA's keywords, its runtime or Thrust.
bool scan_mentions_cuda(GBytes *text);
bool scan_defines_main(GBytes *text);
// Whether the text holds one of the names in `used`, or seems to define a function named in
// `defined`. Both are sets of strings.
bool scan_shares_name(GBytes *text, GHashTable *used, GHashTable *defined);
