// The language and the side that a file is read for, and the macros that follow from them.
#pragma once

#include "lint/front/flags/flags.h"
#include "lint/front/scan/shipped_headers.h"
#include "lint/front/scan/source.h"

// Stands for the command line: a header that defines its macros and includes its -include files.
#define COMMAND_LINE_FILE MADE_UP_ROOT "/command-line.h"

typedef struct {
    Language language;    // never LANGUAGE_BY_NAME
    const char *standard; // as clang spells it
    int target;           // of the device pass; 0 for the host pass and for host languages
} Dialect;

Dialect dialect_of(const Source *source, const CompileFlags *flags, int target);

const Source *dialect_command_line(Arena *arena, const Dialect *dialect, const CompileFlags *flags);
