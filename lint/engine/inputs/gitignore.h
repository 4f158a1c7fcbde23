// The patterns of .gitignore files, read without git.
#pragma once

#include <stdbool.h>

#include "lint/base/arena.h"

// A list of patterns, the one that takes precedence first. NULL ignores nothing.
typedef struct Ignores Ignores;

// `outer`, overridden by the patterns in `text`, which are relative to the absolute `folder`.
const Ignores *gitignore_parse(Arena *arena, const Ignores *outer, const char *folder,
                               const char *text);
// The patterns in force inside `folder`, given those in force in its parent.
const Ignores *gitignore_enter(Arena *arena, const Ignores *outer, const char *folder);

// `path` is absolute. Whether the folders above it are ignored is not asked.
bool gitignore_matches(const Ignores *ignores, const char *path, bool is_folder);
