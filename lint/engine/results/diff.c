#include "lint/engine/results/diff.h"

#include <string.h>

enum { CONTEXT_LINES = 3 };

void append_changed(GString *out, Text old, size_t start, size_t end, const Change *changes,
                    size_t count) {
    for (size_t i = 0; i < count; i++) {
        g_string_append_len(out, old.bytes + start, (gssize)(changes[i].start - start));
        g_string_append(out, changes[i].replacement);
        start = changes[i].end;
    }
    g_string_append_len(out, old.bytes + start, (gssize)(end - start));
}

// To patch, only a line feed ends a line.
static size_t line_start(Text text, size_t at, int lines_back) {
    while (at > 0 && (text.bytes[at - 1] != '\n' || lines_back-- > 0))
        at--;
    return at;
}

static size_t line_end(Text text, size_t at, int lines_on) {
    while (at < text.length)
        if (text.bytes[at++] == '\n' && lines_on-- == 0)
            break;
    return at;
}

// Returns the number of lines.
static int append_lines(GString *out, char mark, Text text, size_t start, size_t end) {
    int count = 0;
    for (; start < end; count++) {
        size_t next = line_end(text, start, 0);
        g_string_append_c(out, mark);
        g_string_append_len(out, text.bytes + start, (gssize)(next - start));
        if (text.bytes[next - 1] != '\n')
            g_string_append(out, "\n\\ No newline at end of file\n");
        start = next;
    }
    return count;
}

// How many of the first changes have at most `gap` unchanged lines between each and the next.
static size_t count_close(Text old, const Change *changes, size_t count, int gap) {
    size_t taken = 1;
    while (taken < count &&
           line_start(old, changes[taken].start, 0) <= line_end(old, changes[taken - 1].end, gap))
        taken++;
    return taken;
}

typedef struct {
    size_t at; // in the old text
    int old_line, new_line;
} Position;

static void append_hunk(GString *out, Text old, const Change *changes, size_t count,
                        Position *position) {
    for (size_t start = line_start(old, changes[0].start, CONTEXT_LINES); position->at < start;) {
        position->at = line_end(old, position->at, 0);
        position->old_line++;
        position->new_line++;
    }
    g_autoptr(GString) body = g_string_new("");
    int kept = 0;
    int removed = 0;
    int added = 0;
    for (size_t i = 0, taken = 0; i < count; i += taken) {
        taken = count_close(old, changes + i, count - i, 0);
        size_t start = line_start(old, changes[i].start, 0);
        size_t end = line_end(old, changes[i + taken - 1].end, 0);
        g_autoptr(GString) changed = g_string_new("");
        append_changed(changed, old, start, end, changes + i, taken);
        kept += append_lines(body, ' ', old, position->at, start);
        removed += append_lines(body, '-', old, start, end);
        added += append_lines(body, '+', (Text){changed->str, changed->len}, 0, changed->len);
        position->at = end;
    }
    size_t end = line_end(old, position->at, CONTEXT_LINES - 1);
    kept += append_lines(body, ' ', old, position->at, end);
    g_string_append_printf(out, "@@ -%d,%d +%d,%d @@\n", position->old_line, kept + removed,
                           position->new_line, kept + added);
    g_string_append_len(out, body->str, (gssize)body->len);
    *position =
        (Position){end, position->old_line + kept + removed, position->new_line + kept + added};
}

static void append_header(GString *out, const char *mark, const char *prefix, const char *path) {
    g_autofree char *escaped = g_strescape(path, NULL);
    const char *quote = strcmp(escaped, path) != 0 || strchr(path, ' ') ? "\"" : "";
    g_string_append_printf(out, "%s %s%s%s%s\n", mark, quote,
                           g_path_is_absolute(path) ? "" : prefix, escaped, quote);
}

void append_diff(GString *out, const char *path, Text old, const Change *changes, size_t count) {
    append_header(out, "---", "a/", path);
    append_header(out, "+++", "b/", path);
    Position position = {0, 1, 1};
    for (size_t i = 0, taken = 0; i < count; i += taken) {
        taken = count_close(old, changes + i, count - i, 2 * CONTEXT_LINES);
        append_hunk(out, old, changes + i, taken, &position);
    }
}
