// All that a parse rests on, so that its result can be kept and used again.
#pragma once

#include "lint/front/flags/flags.h"
#include "lint/front/scan/source_tree.h"

// The part that is known before the parse: the flags, and the folders and the toolkit that they
// lead to. The caller frees it.
char *premises_before_parse(SourceTree *sources, const char *file, const CompileFlags *flags);

// The rest is what the parse asks of the disk between these two calls. The second returns the
// questions with their answers, as a(ayay); NULL if they may have changed since.
void premises_start(SourceTree *sources);
GVariant *premises_finish(SourceTree *sources);

// Whether the answers are still the same. `answers` is a table of strings that remembers them.
bool premises_hold(SourceTree *sources, GVariant *premises, GHashTable *answers);
// Adds the interned paths that the parse looked for in vain.
void premises_list_absent(GVariant *premises, GPtrArray *paths);
