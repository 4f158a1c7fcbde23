// Edits that cure what nvcc accepts and clang does not, where only clang's errors show the need.
// lint/front/scan/nvcc_syntax.h has those that the text alone shows.
#pragma once

#include "lint/front/clang/invocation.h"

#include "lint/front/scan/scan.h"

// `applied`, the edits that the parse had or NULL, and those that its errors call for. NULL if they
// call for none.
GPtrArray *respell_find(Arena *arena, CXTranslationUnit parsed, SourceTree *sources,
                        const GPtrArray *applied);

// `edits`, which may be NULL, and one more that puts `text` at the end of `source`.
GPtrArray *respell_append(Arena *arena, const GPtrArray *edits, const Source *source,
                          const char *text);

// `edits`, which may be NULL, and those that make clang take the branches that the scan has forced.
GPtrArray *respell_force(Arena *arena, const GPtrArray *edits, const Scan *scan);
// Shows libclang the edited texts.
void respell_apply(Invocation *invocation, const GPtrArray *edits);
