#include "lint/lsp/positions.h"

#include "lint/report/printable.h"

static const Document *open_document(const View *view, const char *file) {
    if (document_is_file(view->document, file))
        return view->document;
    for (guint i = 0; i < view->documents->len; i++)
        if (document_is_file(view->documents->pdata[i], file))
            return view->documents->pdata[i];
    return NULL;
}

json_t *uri_json(const View *view, const char *file) {
    const Document *document = open_document(view, file);
    g_autofree char *uri = document ? g_strdup(document->uri) : g_filename_to_uri(file, NULL, NULL);
    return json_text(uri ? uri : file);
}

// The protocol counts UTF-16 code units, from zero.
static json_t *position_json(const View *view, const char *file, int line, int column) {
    Text before = sources_before(view->sources, file, line, column);
    g_autofree char *text =
        g_utf8_make_valid(before.bytes ? before.bytes : "", (gssize)before.length);
    long units = 0;
    g_free(g_utf8_to_utf16(text, -1, NULL, &units, NULL));
    // Most editors hide a byte order mark, but one that sends it counts it.
    const Document *document = open_document(view, file);
    if (line == 1 && document && g_str_has_prefix(document->text->str, BYTE_ORDER_MARK))
        units++;
    return json_pack("{si si}", "line", MAX(line - 1, 0), "character", (int)units);
}

json_t *range_json(const View *view, Span span) {
    json_t *start = position_json(view, span.file, span.line, span.column);
    json_t *end = span.end_line < span.line
                      ? json_incref(start)
                      : position_json(view, span.file, span.end_line, span.end_column);
    return json_pack("{so so}", "start", start, "end", end);
}

json_int_t range_line(const json_t *range, const char *end) {
    return json_integer_value(json_object_get(json_object_get(range, end), "line"));
}

static int compare_field(const json_t *a, const json_t *b, const char *field) {
    json_int_t first = json_integer_value(json_object_get(a, field));
    json_int_t second = json_integer_value(json_object_get(b, field));
    return (first > second) - (first < second);
}

int position_compare(const json_t *a, const json_t *b) {
    int by_line = compare_field(a, b, "line");
    return by_line ? by_line : compare_field(a, b, "character");
}
