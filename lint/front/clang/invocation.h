// One call of libclang. Every argument that it gets is written here; none comes from the user.
#pragma once

#include "lint/front/scan/scan.h"

#include <clang-c/Index.h>

#define PRELUDE_HEADER "cudalint/prelude.h"

typedef struct {
    Arena *arena;
    const Search *search;
    GPtrArray *arguments;
    GArray *files; // of CXUnsavedFile
} Invocation;

// How far it reads. Without user code, a vendor folder counts as a library's as a whole.
typedef enum { REACH_TOOLKIT, REACH_LIBRARIES, REACH_USER_CODE } InvocationReach;

// Knows the language, the toolkit and the shipped headers.
Invocation *invocation_new(Arena *arena, const Search *search, const Dialect *dialect,
                           InvocationReach reach);

// Adds the user's folders, macros, guessed headers and unsaved text.
void invocation_add_user_code(Invocation *invocation, const Search *search, const Scan *scan);

void invocation_add(Invocation *invocation, const char *flag, const char *value);
// The text is borrowed. A later text for a file replaces an earlier one.
void invocation_add_file(Invocation *invocation, const char *file, const char *text, size_t size);

// clang ignores `#pragma once` in the main file. This shows it a condition in the pragma's place.
void invocation_guard_main(Invocation *invocation, const Source *main);

// NULL if libclang fails or crashes. `options` are CXTranslationUnit_Flags.
CXTranslationUnit invocation_parse(const Invocation *invocation, CXIndex index, const char *file,
                                   unsigned options);

// Parses again, with the files as they are now. If that fails, `parsed` can only be disposed of.
bool invocation_reparse(const Invocation *invocation, CXTranslationUnit parsed);

// The absolute and interned name; NULL for no file.
const char *invocation_file_name(CXFile file);

// Whether the file is one of those that only libclang sees.
bool invocation_is_made_up(const char *file);

// The options of the warnings that are near-certain faults, for `clang-warning`. Ends in NULL.
extern const char *const invocation_warnings[];
