// The two formats for people: text and concise.
#include <string.h>

#include "lint/report/formats.h"
#include "lint/report/printable.h"

#define STYLE_WARNING "\033[1;33m"
#define STYLE_MESSAGE "\033[1m"
#define STYLE_GUTTER "\033[1;34m"
#define STYLE_ADVICE "\033[1;36m"
#define STYLE_NONE "\033[0m"

// A generated line can be megabytes long, so only so many bytes of each part are quoted.
enum { QUOTED_BYTES = 160 };
enum { SHOWN_REPEATS = 5 };
// A witness that would start further right gets a line of its own.
enum { LAST_LABEL_COLUMN = 72 };

static void set_style(const Report *report, const char *style) {
    if (report->options->use_colour)
        g_string_append(report->out, style);
}

static void append_styled(const Report *report, const char *style, const char *text) {
    set_style(report, style);
    append_printable(report->out, text);
    set_style(report, STYLE_NONE);
}

static int display_width(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

// Returns the width of the line so far.
static int quote(GString *line, const char *start, const char *end) {
    append_printable_source(line, (Text){start, (size_t)(end - start)});
    g_string_replace(line, "\t", "    ", 0);
    return display_width(line->str);
}

static const char *character_start(const char *at, const char *lowest) {
    while (at > lowest && (*at & 0xc0) == 0x80)
        at--;
    return at;
}

static void append_gutter(const Report *report, int width, const char *number) {
    set_style(report, STYLE_GUTTER);
    g_string_append_printf(report->out, "%*s |", width, number);
    set_style(report, STYLE_NONE);
}

// `shown` has the witness and the picture, and is NULL for a bare line.
static void append_excerpt(const Report *report, Span span, const Finding *shown) {
    Text line = sources_line(report->sources, span.file, span.line);
    if (!line.bytes)
        return;
    g_autofree char *number = g_strdup_printf("%d", span.line);
    const char *line_end = line.bytes + line.length;
    const char *from =
        line.bytes + sources_before(report->sources, span.file, span.line, span.column).length;
    const char *to = line_end;
    if (span.end_line <= span.line)
        to = line.bytes +
             sources_before(report->sources, span.file, span.line, span.end_column).length;
    const char *first = line.bytes;
    const char *last = line_end;
    if (from - first > QUOTED_BYTES)
        first = character_start(from - QUOTED_BYTES / 2, first);
    if (last - from > QUOTED_BYTES)
        last = character_start(from + QUOTED_BYTES, from);
    to = CLAMP(to, from, last);

    g_autoptr(GString) quoted = g_string_new(first > line.bytes ? " ..." : " ");
    int indent = quote(quoted, first, from);
    int caret_count = quote(quoted, from, to) - indent;
    quote(quoted, to, last);
    g_autofree char *carets = g_strnfill((size_t)MAX(caret_count, 1), '^');

    int width = (int)strlen(number);
    append_gutter(report, width, "");
    g_string_append_c(report->out, '\n');
    append_gutter(report, width, number);
    g_string_append_printf(report->out, "%s%s\n", quoted->str, last < line_end ? "..." : "");
    append_gutter(report, width, "");
    g_string_append_printf(report->out, "%*s", indent, "");
    append_styled(report, STYLE_WARNING, carets);
    if (shown && shown->label) {
        if (indent + caret_count > LAST_LABEL_COLUMN) {
            g_string_append_c(report->out, '\n');
            append_gutter(report, width, "");
        }
        g_string_append_c(report->out, ' ');
        append_styled(report, STYLE_WARNING, shown->label);
    }
    g_string_append_c(report->out, '\n');

    g_autoptr(GString) margin = g_string_new("");
    append_gutter(&(Report){.out = margin, .options = report->options}, width, "");
    if (shown)
        append_picture(report->out, margin->str, shown->picture);
}

static void append_advice(const Report *report, const char *kind, const Note *note) {
    append_styled(report, STYLE_ADVICE, kind);
    g_string_append(report->out, ": ");
    append_note(report, report->out, note);
    g_string_append_c(report->out, '\n');
}

// In a finding that was moved to a caller, the witness belongs under the line that it is about.
static const Note *quotable_origin(const Report *report, const Finding *finding) {
    const Note *origin = NULL;
    for (const Note *note = finding->notes; note && note->is_origin; note = note->next)
        origin = note;
    return origin && sources_line(report->sources, origin->span.file, origin->span.line).bytes
               ? origin
               : NULL;
}

static void append_notes(const Report *report, const Finding *finding, const Note *origin) {
    int repeats = 0;
    for (const Note *note = finding->notes; note; note = note->next) {
        if (!note->is_repeat || ++repeats <= SHOWN_REPEATS)
            append_advice(report, "note", note);
        if (note == origin)
            append_excerpt(report, note->span, finding);
    }
    if (repeats <= SHOWN_REPEATS)
        return;
    g_autofree char *rest =
        g_strdup_printf("and %d more, which --format=json lists", repeats - SHOWN_REPEATS);
    append_advice(report, "note", &(Note){.message = rest});
}

static void append_finding(const Report *report, const Finding *finding) {
    g_autofree char *title = g_strdup_printf("warning[%s]", finding->rule);
    append_styled(report, STYLE_WARNING, title);
    g_string_append(report->out, ": ");
    append_styled(report, STYLE_MESSAGE, finding->message);
    g_string_append_c(report->out, '\n');

    g_autofree char *number = g_strdup_printf("%d", finding->span.line);
    if (finding->span.file) {
        g_string_append_printf(report->out, "%*s", (int)strlen(number), "");
        append_styled(report, STYLE_GUTTER, "--> ");
        append_place(report, report->out, finding->span);
        g_string_append_c(report->out, '\n');
    }
    const Note *origin = quotable_origin(report, finding);
    append_excerpt(report, finding->span, origin ? NULL : finding);
    if (finding->label && !origin &&
        !sources_line(report->sources, finding->span.file, finding->span.line).bytes)
        append_advice(report, "note", &(Note){.message = finding->label});
    append_notes(report, finding, origin);
    if (finding->help)
        append_advice(report, "help", &(Note){.message = finding->help});
}

void render_text(const Report *report) {
    for (guint i = 0; i < report->findings->items->len; i++) {
        append_finding(report, report->findings->items->pdata[i]);
        g_string_append_c(report->out, '\n');
    }
}

void render_concise(const Report *report) {
    for (guint i = 0; i < report->findings->items->len; i++) {
        const Finding *finding = report->findings->items->pdata[i];
        if (finding->span.file)
            append_place(report, report->out, finding->span);
        else
            g_string_append(report->out, "cudalint");
        g_string_append(report->out, ": ");
        append_styled(report, STYLE_WARNING, "warning");
        g_string_append(report->out, ": ");
        append_printable(report->out, finding->message);
        g_string_append_printf(report->out, " [%s]\n", finding->rule);
    }
}
