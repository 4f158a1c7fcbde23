// Respells what nvcc accepts and clang does not, in the text that clang is shown. Every token keeps
// its line, and its column wherever there is room.
#pragma once

#include "lint/base/arena.h"

// NULL if the text can stay as it is.
const char *rewrite_for_clang(Arena *arena, const char *text);
