// The CUDA Toolkit whose headers are used.
#pragma once

#include "lint/front/flags/flags.h"

typedef struct {
    const char *include_folder; // NULL for the built-in declarations
    int version;                // of the declarations in use: 12040 means 12.4
    int default_target;         // of the toolkit found, even if it is too old to use
    int gcc_version;            // the major version of the host compiler
} Toolkit;

Toolkit toolkit_find(Arena *arena, const CompileFlags *flags);

// Of GpuTarget: those that the flags give. It may be empty.
GArray *toolkit_targets(Arena *arena, const Toolkit *toolkit, const CompileFlags *flags);

// Whether the folder holds some toolkit's headers.
bool toolkit_is_in(const char *include_folder);
