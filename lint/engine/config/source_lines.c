#include "lint/engine/config/source_lines.h"

#include <string.h>

typedef struct {
    char *bytes; // NULL if the file cannot be read
    size_t length;
    GArray *line_starts; // of size_t
} Source;

struct Sources {
    GHashTable *by_path;
};

static void source_free(void *data) {
    Source *source = data;
    g_free(source->bytes);
    g_array_unref(source->line_starts);
    g_free(source);
}

Sources *sources_new(void) {
    Sources *sources = g_new(Sources, 1);
    sources->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, source_free);
    return sources;
}

void sources_free(Sources *sources) {
    if (!sources)
        return;
    g_hash_table_unref(sources->by_path);
    g_free(sources);
}

// Takes over `bytes`, which a zero follows.
static Source *add_source(Sources *sources, const char *file, char *bytes, size_t length) {
    Source *source = g_new(Source, 1);
    *source = (Source){bytes, length, g_array_new(false, false, sizeof(size_t))};
    for (size_t at = 0; bytes && at <= length; at++)
        if (at == 0 || bytes[at - 1] == '\n' || (bytes[at - 1] == '\r' && bytes[at] != '\n'))
            g_array_append_val(source->line_starts, at);
    g_hash_table_insert(sources->by_path, g_strdup(file), source);
    return source;
}

void sources_set(Sources *sources, const char *file, const char *text, size_t length) {
    add_source(sources, file, g_string_free(g_string_new_len(text, (gssize)length), false), length);
}

static const Source *source_of(Sources *sources, const char *file) {
    if (!file)
        file = "";
    const Source *known = g_hash_table_lookup(sources->by_path, file);
    if (known)
        return known;
    char *bytes = NULL;
    size_t length = 0;
    if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(file, &bytes, &length, NULL);
    return add_source(sources, file, bytes, length);
}

Text sources_text(Sources *sources, const char *file) {
    const Source *source = source_of(sources, file);
    return (Text){source->bytes, source->length};
}

static size_t line_start(const Source *source, int line) {
    return g_array_index(source->line_starts, size_t, line - 1);
}

Text sources_line(Sources *sources, const char *file, int line) {
    const Source *source = source_of(sources, file);
    int line_count = (int)source->line_starts->len;
    if (line < 1 || line > line_count)
        return (Text){0};
    size_t start = line_start(source, line);
    size_t end = line < line_count ? line_start(source, line + 1) : source->length;
    if (line == 1 && g_str_has_prefix(source->bytes, BYTE_ORDER_MARK))
        start += strlen(BYTE_ORDER_MARK);
    while (end > start && (source->bytes[end - 1] == '\n' || source->bytes[end - 1] == '\r'))
        end--;
    return (Text){source->bytes + start, end - start};
}

Text sources_before(Sources *sources, const char *file, int line, int column) {
    Text text = sources_line(sources, file, line);
    if (!text.bytes)
        return text;
    const Source *source = source_of(sources, file);
    gssize mark_length = text.bytes - (source->bytes + line_start(source, line));
    text.length = (size_t)CLAMP(column - 1 - mark_length, 0, (gssize)text.length);
    return text;
}

gssize sources_offset(Sources *sources, const char *file, int line, int column) {
    Text text = sources_line(sources, file, line);
    if (!text.bytes || column < 1)
        return -1;
    const Source *source = source_of(sources, file);
    gssize offset = (gssize)line_start(source, line) + column - 1;
    return offset <= text.bytes + text.length - source->bytes ? offset : -1;
}

Span sources_place(Sources *sources, const char *file, size_t offset) {
    const Source *source = source_of(sources, file);
    int low = 1;
    int high = (int)source->line_starts->len;
    if (high == 0)
        return (Span){0};
    while (low < high) {
        int middle = low + (high - low + 1) / 2;
        if (line_start(source, middle) <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    int column = (int)(offset - line_start(source, low)) + 1;
    return (Span){g_intern_string(file), low, column, low, column};
}

static int character_column(Sources *sources, const char *file, int line, int column) {
    Text before = sources_before(sources, file, line, column);
    if (!before.bytes)
        return MAX(column, 1);
    if (!g_utf8_validate_len(before.bytes, before.length, NULL))
        return (int)before.length + 1;
    return (int)g_utf8_strlen(before.bytes, (gssize)before.length) + 1;
}

Span sources_in_characters(Sources *sources, Span span) {
    span.line = MAX(span.line, 1);
    if (span.end_line < span.line ||
        (span.end_line == span.line && span.end_column < span.column)) {
        span.end_line = span.line;
        span.end_column = span.column;
    }
    span.column = character_column(sources, span.file, span.line, span.column);
    span.end_column = character_column(sources, span.file, span.end_line, span.end_column);
    return span;
}
