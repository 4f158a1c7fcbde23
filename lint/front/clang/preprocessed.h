// What the preprocessor did with the user's files, as a parse recorded it.
#pragma once

#include "lint/front/clang/invocation.h"

typedef struct {
    const char *name, *file; // `file` is interned
    int line;
} MacroUse;

typedef struct {
    GHashTable *reached;          // the #include and #define directives that it obeyed
    GPtrArray *included;          // interned
    GPtrArray *macro_uses;        // of MacroUse, outside directives
    GHashTable *repeated;         // the sources that it entered more than once
    GPtrArray *computed_includes; // of MacroUse: the header that each #include of a macro named
} Record;

// Whether the preprocessor passed over the text after the directive, at least once.
bool record_skips(CXTranslationUnit parsed, const Source *source, const Directive *directive);

bool record_is_read_again(const Record *record, const Source *source);
Record record_read(Arena *arena, CXTranslationUnit parsed, SourceTree *sources, const Scan *scan);
