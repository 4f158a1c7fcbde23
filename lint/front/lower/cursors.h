// Conveniences over libclang's cursors, locations and tokens.
#pragma once

#include "lint/base/arena.h"
#include "lint/base/span.h"

#include <clang-c/Index.h>

typedef struct {
    CXCursor *items;
    int count;
} Cursors;

typedef struct {
    CXTranslationUnit parsed;
    CXFile main_file;
    const char *main_path;
    GHashTable *paths; // CXFile to its interned path
    GHashTable *files; // and back
    GHashTable *texts; // by CXFile, since libclang is slow to find them
    Arena *arena;
} ParsedFiles;

// Walks tokens where they are spelled, so inside a macro's definition too.
typedef struct {
    CXTranslationUnit parsed;
    Arena *arena;
    CXSourceLocation next;
    CXSourceRange range;
    const char *text; // of the current token; empty past the end
} Tokens;

char *take_string(Arena *arena, CXString string);
bool is_named(CXCursor cursor, const char *name);
// Equal for all declarations of one entity.
void *declaration_key(CXCursor declaration);
bool is_function(CXCursor cursor);
bool is_struct(CXCursor cursor);
bool is_label(CXCursor cursor);
bool is_in_library(CXCursor cursor);
bool has_child(CXCursor cursor, enum CXCursorKind kind);
// Whether `test` holds for the cursor or anything below it.
bool contains(CXCursor cursor, bool (*test)(CXCursor));
// "std::vector::data"
char *qualified_name(Arena *arena, CXCursor declaration);

Cursors children_of(Arena *arena, CXCursor cursor);
Cursors expressions_of(Arena *arena, CXCursor cursor);
// What stands under parentheses and implicit conversions.
CXCursor unwrapped(Arena *arena, CXCursor cursor);

const char *path_of(ParsedFiles *source, CXFile file);
CXFile file_of(const ParsedFiles *source, const char *path);
Span span_of_range(ParsedFiles *source, CXSourceRange range);
Span span_of_extent(ParsedFiles *source, CXCursor cursor);
Span span_of_name(ParsedFiles *source, CXCursor declaration);
bool starts_before(Span a, Span b);
bool starts_within(Span inner, Span outer);
// The span from its first token that is no comment, semicolon or opening brace.
Span without_padding(ParsedFiles *source, Span span);
CXSourceRange range_of(const ParsedFiles *source, Span span);
// The whole text of the file in which `cursor` starts.
const char *text_around(ParsedFiles *source, CXCursor cursor);
// The bytes of the file that `cursor` covers; not terminated.
const char *text_of_extent(ParsedFiles *source, CXCursor cursor, size_t *length);

Tokens tokens_from(ParsedFiles *source, Arena *arena, CXCursor cursor);
Tokens tokens_from_span(ParsedFiles *source, Arena *arena, Span span);
void tokens_advance(Tokens *tokens);
bool tokens_at(const Tokens *tokens, const char *text);
// Advances by a token, or past a whole group if the token opens one.
void tokens_skip(Tokens *tokens);
