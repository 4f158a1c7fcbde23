// The files that one run has read, and the project trees that it has listed.
#pragma once

#include "lint/front/scan/source.h"

// An editor's text, which stands in for the file on disk.
typedef struct {
    const char *file; // absolute
    const char *text;
    size_t size;
} UnsavedFile;

// Make a new one when the files may have changed. Forked workers can share one.
typedef struct {
    Arena *arena;
    const UnsavedFile *unsaved;
    int unsaved_count;
    GHashTable *files; // interned path to Source
    GHashTable *trees; // interned root to its listing
} SourceTree;

// It borrows `unsaved`.
SourceTree *source_tree_new(const UnsavedFile *unsaved, int unsaved_count);
void source_tree_free(SourceTree *sources);

// Whether `file` is an editor's text, or on disk and no folder.
bool source_tree_has(const SourceTree *sources, const char *file);

// Never NULL: a file that cannot be read has a refusal.
const Source *source_tree_read(SourceTree *sources, const char *file);
