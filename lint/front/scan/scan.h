// Predicts what the preprocessor will do with the user's files, so that their system headers can
// be precompiled and their own headers found before libclang starts. It does not read system
// headers, so it can be wrong, and is checked against the parse.
#pragma once

#include "lint/front/scan/dialect.h"
#include "lint/front/scan/header_search.h"

enum { SCAN_DEPTH_LIMIT = 150, SCAN_DIRECTIVE_LIMIT = 2000000 };

// A #define, an #undef, or the first #include of a system header outside all braces.
typedef struct {
    const Directive *directive;
    const char *header; // of an #include
    bool is_from_flags;
    bool follows_code;
} ScanEvent;

typedef struct {
    const char *name; // as the #include spells it
    bool is_quoted;
    const char *file;
} Guess;

typedef struct {
    const Source *command_line, *main;
    GPtrArray *sources;  // of Source, each once
    GPtrArray *events;   // of ScanEvent, in order
    GPtrArray *guesses;  // of Guess
    GHashTable *live;    // the directives that take effect, and whose following text is compiled
    GHashTable *forced;  // the conditions whose outcome clang must be told
    GHashTable *macros;  // the names that are defined at the end
    bool uses_torch;     // through the shipped declarations
    bool has_unread_tvm; // tvm-ffi is there, and the shipped declarations stand in for it
    bool includes_main;  // some header includes the main file back
    int error_count;     // of #error directives that take effect
    const char *refusal;
} Scan;

// `reached`, if not NULL, is the set of #include and #define directives that a parse obeyed, and
// overrules the prediction.
Scan *scan_new(Arena *arena, const Search *search, const Dialect *dialect,
               const Source *command_line, GHashTable *reached);
// The same, from the flags alone.
Scan *scan_predict(Arena *arena, const Search *search, const Dialect *dialect,
                   const CompileFlags *flags);

static inline bool scan_is_live(const Scan *scan, const Directive *directive) {
    return g_hash_table_contains(scan->live, directive);
}

// Whether some text of the source that is compiled holds one of the HOLDS_ kinds.
bool scan_compiles(const Scan *scan, const Source *source, unsigned holds);
