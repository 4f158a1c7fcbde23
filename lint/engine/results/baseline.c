#include "lint/engine/results/baseline.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "lint/engine/config/file_paths.h"

enum { BASELINE_VERSION = 1 };

// Comments and blanks outside strings, which a formatter or an editor's encoding may change.
#define LAYOUT "\"(?:[^\"\\\\]++|\\\\.)*+\"(*SKIP)(*FAIL)|/\\*.*?(?:\\*/|$)|//.*|\\s+"
#define NUMBER "\\b\\d[\\w.']*"

// An entry is what stays the same when lines move: the rule, the file, and the code at the finding
// and at its notes. Messages and the notes' numbers are left out, since they follow the sizes.

static char *path_from(const char *folder, const char *file) {
    g_autofree char *real = realpath(file, NULL);
    const char *below = path_below(folder, real ? real : file);
    if (below)
        return g_strdup(below);
    g_autofree char *from_parent = path_from(path_folder(folder), file);
    return g_strconcat("../", from_parent, NULL);
}

static char *folder_of(const char *baseline) {
    g_autofree char *absolute = g_canonicalize_filename(baseline, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *real = realpath(folder, NULL);
    return g_strdup(real ? real : folder);
}

static json_t *json_from_bytes(const char *bytes) {
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    return json_string(text);
}

static char *without(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    char *rest = g_regex_replace(regex, text, -1, 0, "", 0, NULL);
    return rest ? rest : g_strdup(text);
}

static json_t *code_at(Sources *sources, Span span, const char *left_out) {
    Text line = sources_line(sources, span.file, span.line);
    g_autofree char *text = g_utf8_make_valid(line.bytes ? line.bytes : "", (gssize)line.length);
    g_autofree char *code = without(text, left_out);
    return json_string(code);
}

static json_t *entry_of(const Finding *finding, const char *folder, Sources *sources) {
    g_autofree char *file = finding->span.file ? path_from(folder, finding->span.file) : NULL;
    json_t *related = json_array();
    for (const Note *note = finding->notes; note; note = note->next)
        if (note->span.file)
            json_array_append_new(related, code_at(sources, note->span, LAYOUT "|" NUMBER));
    return json_pack("{so ss so so}", "file", json_from_bytes(file ? file : ""), "rule",
                     finding->rule, "code", code_at(sources, finding->span, LAYOUT), "related",
                     related);
}

bool baseline_write(const char *path, const Findings *findings, Sources *sources, GError **error) {
    g_autofree char *folder = folder_of(path);
    json_t *entries = json_array();
    for (guint i = 0; i < findings->items->len; i++)
        json_array_append_new(entries, entry_of(findings->items->pdata[i], folder, sources));
    json_auto_t *document = json_pack("{si so}", "version", BASELINE_VERSION, "findings", entries);
    g_autofree char *dump = json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    g_autofree char *text = g_strconcat(dump, "\n", NULL);
    return g_file_set_contents(path, text, -1, error);
}

static json_t *refuse(GError **error, const char *path, const char *reason) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s: %s", path, reason);
    return NULL;
}

static json_t *read_entries(const char *path, GError **error) {
    g_autofree char *text = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &text, &length, error))
        return NULL;
    if (memchr(text, 0, length))
        return refuse(error, path, "the baseline is UTF-16 or binary; save it as UTF-8");
    json_error_t problem;
    size_t start = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    json_auto_t *document = json_loads(text + start, 0, &problem);
    if (!document) {
        g_autofree char *place = g_strdup_printf("%s:%d:%d", path, problem.line, problem.column);
        return refuse(error, place, problem.text);
    }
    json_t *version = json_object_get(document, "version");
    json_t *entries = json_object_get(document, "findings");
    if (json_is_integer(version) && json_integer_value(version) != BASELINE_VERSION)
        return refuse(error, path, "this cudalint does not know the baseline's version");
    if (!json_is_integer(version) || !json_is_array(entries))
        return refuse(error, path, "not a baseline; --write-baseline makes one");
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (json_unpack(json_array_get(entries, i), "{ss ss ss s[]}", "file", &(char *){0}, "rule",
                        &(char *){0}, "code", &(char *){0}, "related") != 0)
            return refuse(error, path, "an entry lacks its file, rule, code or related lines");
    return json_incref(entries);
}

static int count_of(GHashTable *counts, const char *key) {
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, key));
}

static char *key_of(const json_t *entry) {
    return json_dumps(entry, JSON_COMPACT | JSON_SORT_KEYS);
}

int baseline_apply(const char *path, Findings *findings, Sources *sources, GError **error) {
    json_auto_t *entries = read_entries(path, error);
    if (!entries)
        return -1;
    // Each entry hides one finding, so a copy of a faulty line is new.
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        char *key = key_of(json_array_get(entries, i));
        g_hash_table_insert(counts, key, GINT_TO_POINTER(count_of(counts, key) + 1));
    }

    g_autofree char *folder = folder_of(path);
    GPtrArray *items = findings->items;
    guint kept = 0;
    for (guint i = 0; i < items->len; i++) {
        json_auto_t *entry = entry_of(items->pdata[i], folder, sources);
        char *key = key_of(entry);
        int count = count_of(counts, key);
        g_hash_table_insert(counts, key, GINT_TO_POINTER(count - 1));
        if (count <= 0)
            items->pdata[kept++] = items->pdata[i];
    }
    int hidden = (int)(items->len - kept);
    g_ptr_array_set_size(items, (int)kept);
    return hidden;
}
