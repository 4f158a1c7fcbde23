// The CUDA source in the strings of a Python file, and in the cells of a notebook.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>

#define INLINE_PROGRAM_MACRO "LOAD_INLINE"

bool inline_source_is_python(const char *file);

// The text with all else blanked, so that each token keeps its line and mostly its column. With
// several programs, that macro counts them from 0 and picks the strings of one.
const char *inline_source_extract(Arena *arena, const char *text);
