// The command line.
#pragma once

#include "lint/engine/engine.h"
#include "lint/report/report.h"

typedef enum {
    ACTION_LINT,
    ACTION_HELP,
    ACTION_VERSION,
    ACTION_LIST_RULES,
    ACTION_EXPLAIN,
    ACTION_SERVE,
} Action;

typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

typedef struct {
    Action action;
    const char *rule; // to explain
    EngineRequest request;
    ReportFormat format;
    ColourChoice colour;
    int client; // the editor's process, or 0
    bool fixes, shows_diff, lists_coverage, is_quiet;
} Options;

// `words` follow the program's name and end with NULL. The result borrows from them and from the
// arena. An error is one line.
bool options_parse(Arena *arena, const char *const *words, Options *options, GError **error);

void options_print_help(FILE *out);
