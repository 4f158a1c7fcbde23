// The CUDA source that a Python file passes to PyTorch's load_inline as strings.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>

bool inline_source_is_python(const char *file);

// The text with all else blanked, so that each token keeps its line and mostly its column. With
// several calls, `LOAD_INLINE` counts them from 0 and picks the strings of one.
const char *inline_source_extract(Arena *arena, const char *text);
