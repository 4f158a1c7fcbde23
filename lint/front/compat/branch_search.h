// Finds the macros, or the target, that make the preprocessor take or leave a branch. It tries them
// on the scan, and assumes only what the flags and the source leave open.
#pragma once

#include "lint/front/scan/scan.h"

typedef struct BranchSearch BranchSearch;

// `other_targets`, of GpuTarget, may stand in for the dialect's own; it may be NULL.
BranchSearch *branch_search_new(Arena *arena, const Search *search, const CompileFlags *flags,
                                const GArray *other_targets);

const Search *branch_search_headers(const BranchSearch *search);

// The value that the build files give the macro, or NULL.
const char *branch_search_built_value(BranchSearch *search, const char *name);

// While set, it assumes only what the build files define.
void branch_search_follow_build(BranchSearch *search, bool follows);

// Each changes `dialect` so that the text after `goal` is compiled, or is not, and returns its
// scan. On failure it returns NULL and changes nothing.
const Scan *branch_search_reach(BranchSearch *search, Dialect *dialect, const Directive *goal);
const Scan *branch_search_avoid(BranchSearch *search, Dialect *dialect, const Directive *goal);

// Whether a failure may be due to the limit on tries.
bool branch_search_is_spent(const BranchSearch *search);
// Whether it may be due to the limit on macros that change at once.
bool branch_search_needs_many(const BranchSearch *search, const Directive *stretch);

// From now on it also pretends other versions and headers; with `keeps_macros`, only those.
void branch_search_widen(BranchSearch *search, bool keeps_macros);
void branch_search_set_targets(BranchSearch *search, const GArray *other_targets);
// Whether a condition on the way to the stretch tests for a compiler, a system or a side.
bool branch_names_platform(const Directive *stretch);
