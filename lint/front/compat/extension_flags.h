// The flags that a Python extension's build gives its files. The build is read and never run.
#pragma once

#include "lint/front/flags/flags.h"
#include "lint/front/scan/source_tree.h"

// What the nearest setup.py above `file` gives it, or what a Python `file` gives load_inline, and
// then `flags`. The result lives in `arena`, or is `flags` if there is no such build.
const CompileFlags *extension_flags_add(Arena *arena, SourceTree *sources, const char *file,
                                        const CompileFlags *flags);
