// One reading of a file, for one side and one target.
#pragma once

#include "lint/front/invocation.h"

typedef struct {
    const char *name, *file; // `file` is interned
    int line;
} MacroUse;

typedef struct {
    Arena *arena;
    CXTranslationUnit parsed; // lives as long as the arena
    const Scan *scan;
    GPtrArray *included;   // the user's files: interned
    GPtrArray *macro_uses; // of MacroUse, in the user's files
} Pass;

// `target` is 0 for the host pass. The flags must hold at least one target.
Pass *pass_run(const Search *search, const CompileFlags *flags, int target, bool use_cache,
               GError **error);
void pass_free(Pass *pass);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pass, pass_free)
