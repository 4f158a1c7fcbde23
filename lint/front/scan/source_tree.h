// The files that one run has read, and the project trees that it has listed.
#pragma once

#include "lint/front/scan/source.h"

struct SourceTree {
    Arena *arena;
    const UnsavedFile *unsaved;
    int unsaved_count;
    GHashTable *files; // interned path to Source
    GHashTable *trees; // interned root to its listing
};

// Whether `file` is an editor's text, or on disk and no folder.
bool source_tree_has(const SourceTree *sources, const char *file);

// Never NULL: a file that cannot be read has a refusal.
const Source *source_tree_read(SourceTree *sources, const char *file);
