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
    GHashTable *files;     // interned path to Source
    GHashTable *trees;     // interned root to its listing
    GHashTable *digests;   // interned path to the digest of what was read
    GHashTable *consulted; // each question that is asked gets its answer here; may be NULL
    // How often libclang has parsed a file of it, and how much of the user's text in all.
    guint64 parse_count, parsed_bytes;
} SourceTree;

// It borrows `unsaved`.
SourceTree *source_tree_new(const UnsavedFile *unsaved, int unsaved_count);
void source_tree_free(SourceTree *sources);

// Whether `file` is an editor's text, or on disk and no folder.
bool source_tree_has(SourceTree *sources, const char *file);

// Never NULL: a file that cannot be read has a refusal.
const Source *source_tree_read(SourceTree *sources, const char *file);

// What a parse can ask of the disk. A question is one of these letters and then its subject.
typedef enum {
    ASKED_CONTENT = 'c',      // of a file
    ASKED_PRESENCE = 'p',     // of a file
    ASKED_NAMESAKES = 'n',    // the project's files of the same name as this path
    ASKED_BUILD_MACROS = 'b', // above a file
    ASKED_STAMP = 's',        // of system headers and their folders, a path on each line
    ASKED_UNKNOWN = 'u',      // something whose change could not be seen
} Asked;

void source_tree_note(SourceTree *sources, Asked asked, const char *subject, const char *answer);
// `paths` ends with NULL, and `stamp` is their layer_stamp.
void source_tree_note_stamp(SourceTree *sources, const char *const *paths, guint64 stamp);
// Differs when the file's content does. Lives as long as the tree.
const char *source_tree_digest(SourceTree *sources, const char *file);
