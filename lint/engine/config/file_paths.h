// What a path says about a file. Paths are absolute and canonical unless stated.
#pragma once

#include <stdbool.h>

typedef enum {
    FILE_OTHER,
    FILE_CUDA_SOURCE,
    FILE_CUDA_HEADER,
    FILE_HOST_SOURCE,
    FILE_HEADER,
    FILE_PYTHON, // or a notebook; may hold CUDA in strings
} FileKind;

FileKind path_kind(const char *path);

// The interned, absolute form of any path.
const char *path_intern(const char *path);
// Interned. The root is its own folder.
const char *path_folder(const char *path);
// The rest of `path` if it is `folder` or lies below it; else NULL.
const char *path_below(const char *folder, const char *path);
bool path_has_entry(const char *folder, const char *name);

// Orders other files by their nearness to `from`: the fewest folders up, then the fewest down.
int path_distance(const char *from, const char *to);

// The top of the project that holds `folder`. Interned.
const char *path_project_root(const char *folder);
// Whether a repository or settings start there.
bool path_is_marked_root(const char *folder);
