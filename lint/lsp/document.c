#include "lint/lsp/document.h"

#include <stdlib.h>
#include <string.h>

#include "lint/lsp/background_check.h"

// A buffer that has never been saved is checked as a file of the working folder.
static char *path_of(const char *uri) {
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    if (path)
        return g_canonicalize_filename(path, NULL);
    g_autofree char *escaped = g_uri_escape_string(uri, NULL, false);
    g_autofree char *name = g_strconcat(escaped, ".cu", NULL);
    return g_canonicalize_filename(name, NULL);
}

Document *document_new(const char *uri) {
    Document *document = g_new0(Document, 1);
    document->uri = g_strdup(uri);
    document->path = path_of(uri);
    g_autofree char *real_path = realpath(document->path, NULL);
    document->real_path = g_strdup(real_path ? real_path : document->path);
    document->text = g_string_new("");
    document->watched = g_ptr_array_new_with_free_func(g_free);
    document->open_inputs = g_ptr_array_new_with_free_func(g_free);
    return document;
}

void document_free(Document *document) {
    check_free(document->check);
    json_decref(document->results);
    g_string_free(document->text, true);
    last_whole_clear(&document->last_whole);
    g_ptr_array_unref(document->watched);
    g_ptr_array_unref(document->open_inputs);
    g_free(document->disk_state);
    g_free(document->configuration);
    g_free(document->real_path);
    g_free(document->path);
    g_free(document->uri);
    g_free(document);
}

// A position past the end of its line or of the text means that end.
static size_t offset_of(const GString *text, const json_t *position) {
    json_int_t lines = json_integer_value(json_object_get(position, "line"));
    json_int_t units = json_integer_value(json_object_get(position, "character"));
    const char *at = text->str;
    const char *end = at + text->len;
    for (; at < end && lines > 0; at++)
        lines -= *at == '\n' || (*at == '\r' && at[1] != '\n');
    for (; at < end && units > 0 && *at != '\n' && *at != '\r'; at = g_utf8_next_char(at))
        units -= g_utf8_get_char(at) > 0xffff ? 2 : 1;
    return (size_t)(at - text->str);
}

void document_change(Document *document, const json_t *change) {
    const json_t *text = json_object_get(change, "text");
    const json_t *range = json_object_get(change, "range");
    if (!json_is_string(text))
        return;
    size_t start = offset_of(document->text, json_object_get(range, "start"));
    size_t end = json_is_object(range) ? offset_of(document->text, json_object_get(range, "end"))
                                       : document->text->len;
    g_string_erase(document->text, (gssize)start, (gssize)(MAX(end, start) - start));
    g_string_insert_len(document->text, (gssize)start, json_string_value(text),
                        (gssize)json_string_length(text));
}

bool document_is_file(const Document *document, const char *file) {
    return g_strcmp0(file, document->path) == 0 || g_strcmp0(file, document->real_path) == 0;
}
