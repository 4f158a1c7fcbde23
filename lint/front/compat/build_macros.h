// Some files parse only with a macro that their build defines, as with -DGPU. The build files are
// searched as text and never run.
#pragma once

#include "lint/front/scan/source_tree.h"

// Names to values, from the build files above `file`. The nearest has the last word.
GHashTable *build_macros_read(Arena *arena, SourceTree *sources, const char *file);
// The same as text, which the caller frees.
char *build_macros_describe(const char *file);
