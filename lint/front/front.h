// From a source file and its flags to IR.
#pragma once

#include "lint/front/flags/flags.h"
#include "lint/front/scan/source_tree.h"
#include "lint/ir/ir.h"

typedef struct {
    // The lowest target; then the highest, if user code tests __CUDA_ARCH__ and they differ.
    IrUnit *units[2];
    int unit_count;
    GArray *targets;     // of int, ascending: those of the flags, else the toolkit's default
    GPtrArray *included; // the user's files that were included: absolute and interned
    bool is_cuda;        // false for a file that was read as host C or C++
} FrontResult;

// `file` is absolute. Returns NULL with an error if it cannot be read as source at all; lesser
// trouble becomes the units' gaps. May fork, so call it from a process with one thread.
FrontResult *front_parse(SourceTree *sources, const char *file, const CompileFlags *flags,
                         bool use_cache, GError **error);
// Frees the units too, except those set to NULL.
void front_result_free(FrontResult *result);

// The user's files that `file` includes, directly or not: absolute and interned. It reads only
// directives, in about a millisecond, so it can be wrong where a condition rests on a system
// header's macro; FrontResult.included is exact. Free with g_ptr_array_unref.
GPtrArray *front_includes(SourceTree *sources, const char *file, const CompileFlags *flags);

// Whether the file's own text defines or launches a kernel, or has device code.
bool front_holds_cuda(SourceTree *sources, const char *file);
