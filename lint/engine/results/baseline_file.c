#include "lint/engine/results/baseline_file.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "lint/engine/config/file_paths.h"
#include "lint/engine/config/source_lines.h"

enum { FIRST_VERSION = 1, BASELINE_VERSION = 2 };

static bool refuse(GError **error, const char *path, const char *reason) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s: %s", path, reason);
    return false;
}

static json_t *read_document(const char *path, GError **error) {
    g_autofree char *text = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &text, &length, error))
        return NULL;
    if (memchr(text, 0, length)) {
        refuse(error, path, "the baseline is UTF-16 or binary; save it as UTF-8");
        return NULL;
    }
    json_error_t problem;
    size_t start = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    json_t *document = json_loads(text + start, 0, &problem);
    if (!document) {
        g_autofree char *place = g_strdup_printf("%s:%d:%d", path, problem.line, problem.column);
        refuse(error, place, problem.text);
    }
    return document;
}

// Version 1 read each line alone, so it kept a macro's backslash and the end of a long comment.
static const char *without_line_ends(Arena *arena, const char *line) {
    const char *close = strchr(line, '"') ? NULL : strstr(line, "*/");
    char *code = arena_strdup(arena, close ? close + strlen("*/") : line);
    if (g_str_has_suffix(code, "\\"))
        code[strlen(code) - 1] = '\0';
    return code;
}

static bool read_place(Arena *arena, const json_t *value, bool is_first_version, CodePlace *place) {
    const char *code =
        json_string_value(json_is_string(value) ? value : json_object_get(value, "code"));
    if (code)
        *place = (CodePlace){arena_strdup(arena, json_string_value(json_object_get(value, "file"))),
                             is_first_version ? without_line_ends(arena, code)
                                              : arena_strdup(arena, code)};
    return code;
}

static BaselineEntry *read_entry(Arena *arena, const json_t *value, bool is_first_version) {
    BaselineEntry *entry = ARENA_NEW(arena, BaselineEntry);
    entry->rule = arena_strdup(arena, json_string_value(json_object_get(value, "rule")));
    entry->related = arena_list(arena);
    const json_t *related = json_object_get(value, "related");
    bool is_whole = entry->rule && json_is_array(related) &&
                    read_place(arena, value, is_first_version, &entry->place) && entry->place.file;
    for (size_t i = 0; is_whole && i < json_array_size(related); i++) {
        CodePlace *place = ARENA_NEW(arena, CodePlace);
        is_whole = read_place(arena, json_array_get(related, i), is_first_version, place);
        g_ptr_array_add(entry->related, place);
    }
    return is_whole ? entry : NULL;
}

bool baseline_file_read(Arena *arena, const char *path, BaselineFile *file, GError **error) {
    json_auto_t *document = read_document(path, error);
    if (!document)
        return false;
    const json_t *version = json_object_get(document, "version");
    const json_t *entries = json_object_get(document, "findings");
    json_int_t number = json_integer_value(version);
    if (json_is_integer(version) && (number < FIRST_VERSION || number > BASELINE_VERSION))
        return refuse(error, path, "this cudalint does not know the baseline's version");
    if (!json_is_integer(version) || !json_is_array(entries))
        return refuse(error, path, "not a baseline; --write-baseline makes one");
    *file = (BaselineFile){number == FIRST_VERSION, arena_list(arena)};
    for (size_t i = 0; i < json_array_size(entries); i++) {
        BaselineEntry *entry = read_entry(arena, json_array_get(entries, i), file->holds_merged);
        if (!entry)
            return refuse(error, path, "an entry lacks its file, rule, code or related lines");
        g_ptr_array_add(file->entries, entry);
    }
    return true;
}

// Its start is enough, so that a baseline with a merge conflict can be written afresh. A formatter
// may have sorted the keys.
static bool looks_like_baseline(const char *text) {
    return g_regex_match_simple(
        "^(\\xef\\xbb\\xbf)?\\s*{\\s*(\"version\"\\s*:\\s*\\d+\\s*,\\s*\"findings\"|"
        "\"findings\"\\s*:\\s*\\[\\s*({\\s*\"code\"|]\\s*,\\s*\"version\"))",
        text, G_REGEX_RAW, 0);
}

bool baseline_file_may_be_replaced(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *text = NULL;
    size_t length = 0;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !g_file_get_contents(path, &text, &length, error))
        return false;
    return (text && (length == 0 ? path_kind(path) == FILE_OTHER : looks_like_baseline(text))) ||
           refuse(error, path,
                  "not a baseline, so it is not replaced; write --write-baseline=FILE.json");
}

static json_t *place_json(const CodePlace *place) {
    return json_pack("{ss ss}", "file", place->file, "code", place->code);
}

bool baseline_file_write(const char *path, const GPtrArray *entries, GError **error) {
    json_t *list = json_array();
    for (guint i = 0; i < entries->len; i++) {
        const BaselineEntry *entry = entries->pdata[i];
        json_t *related = json_array();
        for (guint j = 0; j < entry->related->len; j++)
            json_array_append_new(related, place_json(entry->related->pdata[j]));
        json_array_append_new(list, json_pack("{ss ss ss so}", "file", entry->place.file, "rule",
                                              entry->rule, "code", entry->place.code, "related",
                                              related));
    }
    json_auto_t *document = json_pack("{si so}", "version", BASELINE_VERSION, "findings", list);
    g_autofree char *dump = json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    g_autofree char *text = g_strconcat(dump, "\n", NULL);
    g_autofree char *target = realpath(path, NULL);
    return baseline_file_may_be_replaced(path, error) &&
           g_file_set_contents(target ? target : path, text, -1, error);
}
