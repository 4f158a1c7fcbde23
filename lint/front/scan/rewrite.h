// Respells what nvcc accepts and clang does not, in the text that clang is shown. Every token keeps
// its line, and its column wherever there is room.
#pragma once

#include "lint/base/arena.h"

// NULL if the text can stay as it is.
const char *rewrite_for_clang(Arena *arena, const char *text);

// Respells the last __shared__ before `offset`. nvcc lets such a variable have a constructor, which
// it does not run; only clang can tell which variables have one.
void rewrite_constructed_shared(char *text, size_t offset);
