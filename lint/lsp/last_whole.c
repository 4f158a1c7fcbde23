#include "lint/lsp/last_whole.h"

#include "lint/lsp/positions.h"

// Two texts, and how many lines they share at their start and at their end.
typedef struct {
    GStrv old, new;
    json_int_t old_count, new_count, head, tail;
} LineMap;

void last_whole_clear(LastWhole *last) {
    g_strfreev(last->lines);
    json_decref(last->diagnostics);
    *last = (LastWhole){0};
}

static LineMap map_between(GStrv old, GStrv new) {
    LineMap map = {old, new, g_strv_length(old), g_strv_length(new), 0, 0};
    json_int_t most = MIN(map.old_count, map.new_count);
    while (map.head < most && g_str_equal(old[map.head], new[map.head]))
        map.head++;
    while (map.head + map.tail < most &&
           g_str_equal(old[map.old_count - 1 - map.tail], new[map.new_count - 1 - map.tail]))
        map.tail++;
    return map;
}

// -1 if the line is gone. One that is being typed in stays where it is.
static json_int_t line_after(const LineMap *map, json_int_t line) {
    json_int_t changed_end = map->new_count - map->tail;
    if (line < map->head)
        return line;
    if (line >= map->old_count - map->tail)
        return line + map->new_count - map->old_count;
    for (json_int_t other = map->head; other < changed_end; other++)
        if (g_str_equal(map->old[line], map->new[other]))
            return other;
    return line < changed_end ? line : -1;
}

static bool move_range(const LineMap *map, const json_t *range) {
    json_int_t first = range_line(range, "start"), moved = line_after(map, first);
    if (moved < 0)
        return false;
    json_object_set_new(json_object_get(range, "end"), "line",
                        json_integer(range_line(range, "end") + moved - first));
    json_object_set_new(json_object_get(range, "start"), "line", json_integer(moved));
    return true;
}

static void move_related(const LineMap *map, const char *uri, json_t *related) {
    for (size_t i = json_array_size(related); i-- > 0;) {
        const json_t *location = json_object_get(json_array_get(related, i), "location");
        if (g_strcmp0(json_string_value(json_object_get(location, "uri")), uri) == 0 &&
            !move_range(map, json_object_get(location, "range")))
            json_array_remove(related, i);
    }
}

static bool has_like(const json_t *diagnostics, size_t count, const json_t *wanted) {
    for (size_t i = 0; i < count; i++) {
        const json_t *other = json_array_get(diagnostics, i);
        if (json_equal(json_object_get(other, "code"), json_object_get(wanted, "code")) &&
            range_line(json_object_get(other, "range"), "start") ==
                range_line(json_object_get(wanted, "range"), "start"))
            return true;
    }
    return false;
}

void last_whole_apply(LastWhole *last, const char *uri, const char *text, json_int_t gaps,
                      json_t *diagnostics) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (!last->lines || gaps <= last->gaps) {
        last_whole_clear(last);
        *last = (LastWhole){g_steal_pointer(&lines), json_deep_copy(diagnostics), gaps};
        return;
    }
    LineMap map = map_between(last->lines, lines);
    size_t fresh_count = json_array_size(diagnostics);
    for (size_t i = 0; i < json_array_size(last->diagnostics); i++) {
        json_auto_t *old = json_deep_copy(json_array_get(last->diagnostics, i));
        // An error has no code, and is no finding.
        if (json_object_get(old, "code") && move_range(&map, json_object_get(old, "range")) &&
            !has_like(diagnostics, fresh_count, old)) {
            move_related(&map, uri, json_object_get(old, "relatedInformation"));
            json_array_append(diagnostics, old);
        }
    }
}
