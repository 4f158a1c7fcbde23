// From a source file and its flags to IR.
#pragma once

#include "lint/front/flags/flags.h"
#include "lint/front/scan/source_tree.h"
#include "lint/ir/ir.h"

// One way that a file reads. It lives in its unit's arena.
typedef struct {
    IrUnit *unit;
    GArray *targets; // of int, ascending: all that it stands for
    bool per_thread_default_stream;
    // The flags that were supplied to make the code compile, as "-DUSE_GPU"; else empty.
    const char *assumptions;
    bool is_extra; // made for inactive kernels; known only to the front end
} TranslationUnit;

typedef struct {
    GPtrArray *translation_units; // of TranslationUnit; the first is the usual one
    GPtrArray *included;          // the user's files that were included: absolute and interned
    GHashTable *tested;           // the names in the conditions of the user's files, interned
    // Of Span: the kernels and launches that were checked or reported, and those in the templates
    // of
    // headers that this file does not instantiate.
    GArray *settled_sites, *open_sites;
    bool is_cuda; // false for a file that was read as host C or C++
} FrontResult;

// `file` is absolute. Returns NULL with an error if it cannot be read as source at all; lesser
// trouble becomes the units' gaps. May fork, so call it from a process with one thread.
FrontResult *front_parse(SourceTree *sources, const char *file, const CompileFlags *flags,
                         bool use_cache, GError **error);
// Lowers only the `sought` of the file's open sites, with instances made for them. NULL seeks all.
FrontResult *front_parse_for(SourceTree *sources, const char *file, const CompileFlags *flags,
                             const GArray *sought, bool use_cache, GError **error);
// Frees the units too.
void front_result_free(FrontResult *result);

// The user's files that `file` includes, directly or not: absolute and interned. It reads only
// directives, in about a millisecond, so it can be wrong where a condition rests on a system
// header's macro; FrontResult.included is exact. Free with g_ptr_array_unref.
GPtrArray *front_includes(SourceTree *sources, const char *file, const CompileFlags *flags);

// Whether `file` only lists source files, so that `part`, which has headers of its own, owes it
// nothing.
bool front_is_unity_of(SourceTree *sources, const char *file, const char *part);

// The code of the notebook's cells, to which spans in it refer; NULL for any other file.
const char *front_notebook_code(SourceTree *sources, const char *file);

// Whether the file's own text defines or launches a kernel, or has device code.
bool front_holds_cuda(SourceTree *sources, const char *file);
