#include "lint/front/clang/preprocessed.h"

#include <string.h>

typedef struct {
    Arena *arena;
    CXTranslationUnit parsed;
    SourceTree *sources;
    const Scan *scan;
    Record record;
    GHashTable *included;
    CXFile file; // the last one seen, and its Source if it is the user's
    const Source *source;
} Reader;

static const Source *user_source(Reader *reader, CXFile file, CXSourceLocation location) {
    if (file == reader->file)
        return reader->source;
    const char *name = invocation_file_name(file);
    reader->file = file;
    reader->source = NULL;
    if (g_strcmp0(name, COMMAND_LINE_FILE) == 0)
        reader->source = reader->scan->command_line;
    else if (name == reader->scan->main->file ||
             (name && !invocation_is_made_up(name) && !clang_Location_isInSystemHeader(location)))
        reader->source = source_tree_read(reader->sources, name);
    return reader->source;
}

static void note_included(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    Reader *reader = data;
    if (depth == 0)
        return;
    const Source *source =
        user_source(reader, file, clang_getLocationForOffset(reader->parsed, file, 0));
    if (source && source != reader->scan->command_line && source != reader->scan->main &&
        g_hash_table_add(reader->included, (void *)source))
        g_ptr_array_add(reader->record.included, (void *)source->file);
    else if (source)
        g_hash_table_add(reader->record.repeated, (void *)source);
}

static enum CXChildVisitResult note_directive(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Reader *reader = data;
    if (!clang_isPreprocessing(cursor.kind))
        return CXChildVisit_Continue;
    CXSourceLocation location = clang_getCursorLocation(cursor);
    CXFile file;
    unsigned line;
    clang_getFileLocation(location, &file, &line, NULL, NULL);
    const Source *source = user_source(reader, file, location);
    if (!source)
        return CXChildVisit_Continue;
    const Directive *directive = source_directive_at(source, (int)line);
    if (directive && cursor.kind != CXCursor_MacroExpansion)
        g_hash_table_add(reader->record.reached, (void *)directive);
    bool is_computed = directive && cursor.kind == CXCursor_InclusionDirective &&
                       !strchr("\"<", directive->text[strspn(directive->text, " \t")]);
    if (!directive || is_computed) {
        CXString name = clang_getCursorSpelling(cursor);
        MacroUse use = {arena_strdup(reader->arena, clang_getCString(name)), source->file,
                        (int)line};
        g_ptr_array_add(is_computed ? reader->record.computed_includes : reader->record.macro_uses,
                        arena_copy(reader->arena, &use, sizeof use));
        clang_disposeString(name);
    }
    return CXChildVisit_Continue;
}

Record record_read(Arena *arena, CXTranslationUnit parsed, SourceTree *sources, const Scan *scan) {
    Reader reader = {arena,
                     parsed,
                     sources,
                     scan,
                     {arena_table(arena), arena_list(arena), arena_list(arena), arena_table(arena),
                      arena_list(arena)},
                     .included = arena_table(arena)};
    clang_visitChildren(clang_getTranslationUnitCursor(parsed), note_directive, &reader);
    clang_getInclusions(parsed, note_included, &reader);
    return reader.record;
}

bool record_is_read_again(const Record *record, const Source *source) {
    return g_hash_table_contains(record->repeated, source);
}

bool record_skips(CXTranslationUnit parsed, const Source *source, const Directive *directive) {
    CXFile file = clang_getFile(parsed, source->file);
    if (!file)
        return true;
    CXSourceRangeList *skipped = clang_getSkippedRanges(parsed, file);
    bool is_skipped = false;
    for (unsigned i = 0; i < skipped->count && !is_skipped; i++) {
        unsigned first, last;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[i]), NULL, &first, NULL, NULL);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[i]), NULL, &last, NULL, NULL);
        is_skipped = (int)first <= directive->line && directive->end_line < (int)last;
    }
    clang_disposeSourceRangeList(skipped);
    return is_skipped;
}
