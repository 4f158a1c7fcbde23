#include "lint/front/lower/cursors.h"

#include "lint/front/clang/system_text.h"
#include "lint/front/flags/path_names.h"

#include <string.h>

char *take_string(Arena *arena, CXString string) {
    const char *text = clang_getCString(string);
    char *copy = arena_strdup(arena, text ? text : "");
    clang_disposeString(string);
    return copy;
}

bool is_named(CXCursor cursor, const char *name) {
    CXString spelling = clang_getCursorSpelling(cursor);
    bool is_equal = g_strcmp0(clang_getCString(spelling), name) == 0;
    clang_disposeString(spelling);
    return is_equal;
}

void *declaration_key(CXCursor declaration) {
    return (void *)clang_getCanonicalCursor(declaration).data[0];
}

bool is_function(CXCursor cursor) {
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           cursor.kind == CXCursor_ConversionFunction;
}

bool is_struct(CXCursor cursor) {
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl;
}

bool is_label(CXCursor cursor) {
    return cursor.kind == CXCursor_LabelStmt || cursor.kind == CXCursor_CaseStmt ||
           cursor.kind == CXCursor_DefaultStmt;
}

bool is_in_library(CXCursor cursor) {
    CXSourceLocation location = clang_getCursorLocation(cursor);
    return clang_Location_isInSystemHeader(location) ||
           clang_equalLocations(location, clang_getNullLocation());
}

static enum CXChildVisitResult stop_at_kind(CXCursor child, CXCursor parent, void *kind) {
    (void)parent;
    return child.kind == *(enum CXCursorKind *)kind ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool has_child(CXCursor cursor, enum CXCursorKind kind) {
    return clang_visitChildren(cursor, stop_at_kind, &kind);
}

static enum CXChildVisitResult stop_at_match(CXCursor child, CXCursor parent, void *data) {
    (void)parent;
    bool (**test)(CXCursor) = data;
    return (*test)(child) ? CXChildVisit_Break : CXChildVisit_Recurse;
}

bool contains(CXCursor cursor, bool (*test)(CXCursor)) {
    return test(cursor) || clang_visitChildren(cursor, stop_at_match, &test);
}

// Libraries also version their names with namespaces that are not inline: `__v1`, `__4`.
static bool is_version(const char *name) {
    if (!g_str_has_prefix(name, "__"))
        return false;
    return g_ascii_isdigit(name[name[2] == 'v' ? 3 : 2]);
}

static char *own_name(Arena *arena, CXCursor declaration) {
    char *name = take_string(arena, clang_getCursorSpelling(declaration));
    if (g_str_has_prefix(name, "(lambda"))
        return "lambda";
    if (strstr(name, "(unnamed") || strstr(name, "(anonymous"))
        return "unnamed";
    if (!g_str_has_prefix(name, "operator"))
        name[strcspn(name, "<")] = '\0';
    return name;
}

char *qualified_name(Arena *arena, CXCursor declaration) {
    char *name = own_name(arena, declaration);
    for (CXCursor scope = clang_getCursorSemanticParent(declaration);
         clang_isDeclaration(scope.kind); scope = clang_getCursorSemanticParent(scope)) {
        if (scope.kind == CXCursor_LinkageSpec || clang_Cursor_isInlineNamespace(scope))
            continue;
        const char *outer = own_name(arena, scope);
        if (*outer && !is_version(outer))
            name = arena_printf(arena, "%s::%s", outer, name);
    }
    return name;
}

enum { USUAL_CHILD_COUNT = 4 };

typedef struct {
    Arena *arena;
    Cursors list;
    int capacity;
    bool wants_expressions;
} Collector;

static enum CXChildVisitResult collect(CXCursor child, CXCursor parent, void *data) {
    (void)parent;
    Collector *collector = data;
    Cursors *list = &collector->list;
    if (collector->wants_expressions && !clang_isExpression(child.kind))
        return CXChildVisit_Continue;
    if (list->count == collector->capacity) {
        collector->capacity = MAX(USUAL_CHILD_COUNT, 2 * collector->capacity);
        CXCursor *grown = ARENA_ARRAY(collector->arena, CXCursor, collector->capacity);
        if (list->count)
            memcpy(grown, list->items, sizeof(CXCursor) * (size_t)list->count);
        list->items = grown;
    }
    list->items[list->count++] = child;
    return CXChildVisit_Continue;
}

Cursors children_of(Arena *arena, CXCursor cursor) {
    Collector collector = {.arena = arena};
    clang_visitChildren(cursor, collect, &collector);
    return collector.list;
}

Cursors expressions_of(Arena *arena, CXCursor cursor) {
    Collector collector = {.arena = arena, .wants_expressions = true};
    clang_visitChildren(cursor, collect, &collector);
    return collector.list;
}

CXCursor unwrapped(Arena *arena, CXCursor cursor) {
    while (cursor.kind == CXCursor_UnexposedExpr || cursor.kind == CXCursor_ParenExpr) {
        Cursors inner = expressions_of(arena, cursor);
        if (inner.count != 1)
            break;
        cursor = inner.items[0];
    }
    return cursor;
}

const char *path_of(ParsedFiles *source, CXFile file) {
    const char *path = g_hash_table_lookup(source->paths, file);
    if (path || !file)
        return path;
    if (clang_File_isEqual(file, source->main_file)) {
        path = source->main_path;
    } else {
        CXString name = clang_getFileName(file);
        path = path_resolve(clang_getCString(name), NULL);
        clang_disposeString(name);
    }
    g_hash_table_insert(source->paths, file, (void *)path);
    g_hash_table_insert(source->files, (void *)path, file);
    return path;
}

CXFile file_of(const ParsedFiles *source, const char *path) {
    return g_hash_table_lookup(source->files, path);
}

Span span_of_range(ParsedFiles *source, CXSourceRange range) {
    CXFile file, end_file;
    unsigned line, column, end_line, end_column;
    clang_getFileLocation(clang_getRangeStart(range), &file, &line, &column, NULL);
    clang_getFileLocation(clang_getRangeEnd(range), &end_file, &end_line, &end_column, NULL);
    Span span = {path_of(source, file), (int)line, (int)column, (int)end_line, (int)end_column};
    // A macro can put its arguments in any order.
    if (file != end_file || end_line < line || (end_line == line && end_column <= column)) {
        span.end_line = span.line;
        span.end_column = span.column + 1;
    }
    return span;
}

Span span_of_extent(ParsedFiles *source, CXCursor cursor) {
    return span_of_range(source, clang_getCursorExtent(cursor));
}

Span span_of_name(ParsedFiles *source, CXCursor declaration) {
    return span_of_range(source, clang_Cursor_getSpellingNameRange(declaration, 0, 0));
}

bool starts_before(Span a, Span b) {
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

bool starts_within(Span inner, Span outer) {
    Span end = {.line = outer.end_line, .column = outer.end_column};
    return inner.file == outer.file && !starts_before(inner, outer) && !starts_before(end, inner);
}

CXSourceRange range_of(const ParsedFiles *source, Span span) {
    CXFile file = file_of(source, span.file);
    return clang_getRange(
        clang_getLocation(source->parsed, file, span.line, span.column),
        clang_getLocation(source->parsed, file, span.end_line, MAX(span.end_column - 1, 1)));
}

Span without_padding(ParsedFiles *source, Span span) {
    Arena *arena = arena_new();
    Tokens tokens = tokens_from_span(source, arena, span);
    while (tokens_at(&tokens, ";") || tokens_at(&tokens, "{"))
        tokens_advance(&tokens);
    Span first = span_of_range(source, tokens.range);
    if (starts_within(first, span)) {
        span.line = first.line;
        span.column = first.column;
    }
    arena_free(arena);
    return span;
}

typedef struct {
    const char *bytes;
    size_t size;
} FileText;

static const FileText *text_of_file(ParsedFiles *source, CXFile file, CXSourceLocation within) {
    FileText *text = g_hash_table_lookup(source->texts, file);
    if (text)
        return text;
    g_hash_table_insert(source->texts, file, text = ARENA_NEW(source->arena, FileText));
    char *read = file != source->main_file && clang_Location_isInSystemHeader(within)
                     ? system_text_read(file, &text->size)
                     : NULL;
    text->bytes = read ? arena_adopt(source->arena, read, g_free)
                       : clang_getFileContents(source->parsed, file, &text->size);
    return text;
}

const char *text_around(ParsedFiles *source, CXCursor cursor) {
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(cursor));
    CXFile file;
    clang_getFileLocation(start, &file, NULL, NULL, NULL);
    const char *text = file ? text_of_file(source, file, start)->bytes : NULL;
    return text ? text : "";
}

const char *text_of_extent(ParsedFiles *source, CXCursor cursor, size_t *length) {
    CXSourceRange range = clang_getCursorExtent(cursor);
    CXFile file, end_file;
    unsigned start, end;
    clang_getFileLocation(clang_getRangeStart(range), &file, NULL, NULL, &start);
    clang_getFileLocation(clang_getRangeEnd(range), &end_file, NULL, NULL, &end);
    const FileText *text = file && file == end_file && start < end
                               ? text_of_file(source, file, clang_getRangeStart(range))
                               : NULL;
    *length = text && text->bytes && end <= text->size ? end - start : 0;
    return *length ? text->bytes + start : "";
}

Tokens tokens_from(ParsedFiles *source, Arena *arena, CXCursor cursor) {
    Tokens tokens = {.parsed = source->parsed,
                     .arena = arena,
                     .next = clang_getRangeStart(clang_getCursorExtent(cursor))};
    tokens_advance(&tokens);
    return tokens;
}

Tokens tokens_from_span(ParsedFiles *source, Arena *arena, Span span) {
    Tokens tokens = {.parsed = source->parsed,
                     .arena = arena,
                     .next = clang_getRangeStart(range_of(source, span))};
    tokens_advance(&tokens);
    return tokens;
}

void tokens_advance(Tokens *tokens) {
    for (bool is_comment = true; is_comment;) {
        CXToken *found = NULL;
        unsigned count = 0;
        clang_tokenize(tokens->parsed, clang_getRange(tokens->next, tokens->next), &found, &count);
        if (!count) {
            tokens->text = "";
            return;
        }
        is_comment = clang_getTokenKind(*found) == CXToken_Comment;
        tokens->text = take_string(tokens->arena, clang_getTokenSpelling(tokens->parsed, *found));
        // A token that starts a continued line is spelled with the backslash before it.
        tokens->text += strspn(tokens->text, "\\\r\n");
        tokens->range = clang_getTokenExtent(tokens->parsed, *found);
        tokens->next = clang_getRangeEnd(tokens->range);
        clang_disposeTokens(tokens->parsed, found, count);
    }
}

bool tokens_at(const Tokens *tokens, const char *text) {
    return strcmp(tokens->text, text) == 0;
}

void tokens_skip(Tokens *tokens) {
    int depth = 0;
    do {
        depth += tokens_at(tokens, "(") || tokens_at(tokens, "[") || tokens_at(tokens, "{");
        depth -= tokens_at(tokens, ")") || tokens_at(tokens, "]") || tokens_at(tokens, "}");
        tokens_advance(tokens);
    } while (depth > 0 && *tokens->text);
}
