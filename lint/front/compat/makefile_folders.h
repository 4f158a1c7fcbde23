// A project may have many headers of one name, and only its Makefile says which a file means.
#pragma once

#include "lint/front/flags/flags.h"
#include "lint/front/scan/source_tree.h"

// `flags`, with the relative -I folders of the Makefile beside `file` as folders for quoted names.
// Some may be for another system, so none may shadow a system header. The result lives in `arena`.
const CompileFlags *makefile_folders_add(Arena *arena, SourceTree *sources, const char *file,
                                         const CompileFlags *flags);
