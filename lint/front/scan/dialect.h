// The language and the side that a file is read for, and the macros that follow from them.
#pragma once

#include "lint/front/flags/toolkit.h"
#include "lint/front/scan/shipped_headers.h"
#include "lint/front/scan/source.h"

// Stands for the command line: a header that defines its macros and includes its -include files.
#define COMMAND_LINE_FILE MADE_UP_ROOT "/command-line.h"

typedef struct {
    Language language;    // never LANGUAGE_BY_NAME
    const char *standard; // as clang spells it
    GpuTarget target;     // of the device pass; 0 for the host pass and for host languages
    // In a host pass, the target for which clang and the system's headers are set, so that the
    // device pass's layers serve; 0 for a true host compilation.
    GpuTarget borrowed;
    const GArray *targets; // of GpuTarget: all that the build has
    // "NAME=VALUE" for each macro that cudalint supplies where no flag does; may be NULL.
    const GPtrArray *assumed;
    bool has_removed_cccl;     // with the names that CUDA 13 dropped from Thrust and CUB
    bool has_removed_calls;    // likewise, from the driver and the runtime, whichever header comes
                               // first
    bool has_standard_library; // its common headers, whether or not the file includes them
    // "TEST=VALUE" for each test of the build's surroundings that the user's conditions alone see
    // otherwise, as in "CUDART_VERSION=9000" or "__has_include(<nccl.h>)=1"; may be NULL.
    const GPtrArray *pretended;
    // A stretch that the scan takes and clang did not, for a library's macro; the scan's choice
    // holds.
    const Directive *insisted;
} Dialect;

// For the first of `targets`.
Dialect dialect_of(const Source *source, const CompileFlags *flags, const GArray *targets);

// Assumes the macro, "NAME=VALUE", in place of any of its name.
void dialect_assume(Arena *arena, Dialect *dialect, const char *macro);
void dialect_pretend(Arena *arena, Dialect *dialect, const char *test);

const Source *dialect_command_line(Arena *arena, const Dialect *dialect, const CompileFlags *flags,
                                   const Toolkit *toolkit);
