// Finds a project's own headers when no flag says where they are.
#pragma once

#include "lint/front/scan/source_tree.h"

// The file in the project of `main_file` that `#include "name"` in `includer` most likely means:
// the nearest whose path ends so. NULL if there is none.
const char *guess_header(SourceTree *sources, const char *main_file, const char *includer,
                         const char *name);

// The file's repository; else the outermost folder above it that looks like a project's, or that
// the user is in. Interned.
const char *guess_project_root(const char *file);

// The files of the project around `path` that have its name, one on each line. The caller frees it.
char *guess_list_namesakes(SourceTree *sources, const char *path);
