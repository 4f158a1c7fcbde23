// Where the compilers' own headers are on this machine.
#pragma once

#include "lint/base/arena.h"

// The folder that holds clang's own headers in include/, or NULL.
const char *compiler_find_clang(Arena *arena);

// On Debian and Ubuntu, the newest GCC that has C++ headers; elsewhere NULL, and clang chooses.
// Unasked, clang takes the newest GCC even if it has none, as when NVIDIA's driver installed it.
const char *compiler_find_gcc(Arena *arena);
