// Lists the C, C++ and CUDA files of a folder.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool is_recursive;
    void *context;
    bool (*skips_folder)(void *context, const char *folder);         // may be NULL
    void (*on_error)(void *context, const char *folder, int number); // may be NULL
    GPtrArray *ignored; // gets the files that git would ignore; may be NULL
    GPtrArray *links;   // gets the links to folders; may be NULL
} WalkOptions;

// Interned paths in the order of their names, without what git would ignore. Links to folders are
// not followed. Free with g_ptr_array_unref.
GPtrArray *walk_folder(const char *folder, const WalkOptions *options);
