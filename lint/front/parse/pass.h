// One translation unit of a file, for one side and one target.
#pragma once

#include "lint/front/cache/preamble.h"
#include "lint/front/clang/invocation.h"
#include "lint/front/clang/parse_errors.h"
#include "lint/front/clang/preprocessed.h"

typedef struct {
    Arena *arena;
    CXTranslationUnit parsed;
    const Scan *scan;
    Record record;
    ParseErrors errors;
    bool has_late_header; // some system header was read ahead of code that it follows
} Pass;

// How to read the file.
typedef struct {
    const Search *search;
    const CompileFlags *flags;
    Dialect dialect;
    bool use_cache;
    bool keeps_order;          // precompile no header that follows code
    bool reads_library_bodies; // and so precompiles nothing
    bool ignores_access;       // to private members
    const GPtrArray *edits;    // from respell_find; may be NULL
    GHashTable *incurable;     // the messages of errors that every remedy has left; may be NULL
} Plan;

// Fills `preamble` with the precompiled headers that it uses.
Invocation *plan_invocation(Arena *arena, const Plan *plan, const Scan *scan, bool use_cache,
                            Preamble *preamble);
Pass *pass_run(const Plan *plan, GError **error);
void pass_free(Pass *pass);

bool any_source_says(const Scan *scan, const char *word);

// Whether macros may be missing: no command gave the flags, or a header that may define some is
// absent.
static inline bool pass_may_assume(const Pass *pass, const Plan *plan) {
    return !plan->flags->is_from_build || pass->errors.lacks_header;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pass, pass_free)
