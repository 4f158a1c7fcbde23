// GitHub Actions' workflow commands, which become annotations on a pull request.
#include <string.h>

#include "lint/report/formats.h"
#include "lint/report/printable.h"

#define RESERVED_IN_MESSAGE "%\n"
#define RESERVED_IN_PROPERTY "%\n:,"

static void append_encoded(GString *out, const char *text, const char *reserved) {
    for (; *text; text++) {
        if (strchr(reserved, *text))
            g_string_append_printf(out, "%%%02X", *text);
        else
            g_string_append_c(out, *text);
    }
}

static void append_properties(const Report *report, const Finding *finding) {
    if (finding->span.file) {
        Span span = sources_in_characters(report->sources, finding->span);
        g_autofree char *path = report_printable(report_path(report, span.file));
        g_string_append(report->out, "file=");
        append_encoded(report->out, path, RESERVED_IN_PROPERTY);
        g_string_append_printf(report->out, ",line=%d,endLine=%d,", span.line, span.end_line);
        // GitHub takes columns only for an annotation on one line.
        if (span.end_line == span.line)
            g_string_append_printf(report->out, "col=%d,endColumn=%d,", span.column,
                                   span.end_column);
    }
    g_string_append_printf(report->out, "title=cudalint (%s)", finding->rule);
}

static void append_message(const Report *report, const Finding *finding) {
    g_autoptr(GString) message = g_string_new("");
    append_printable(message, finding->message);
    if (finding->label) {
        g_string_append_c(message, '\n');
        append_printable(message, finding->label);
    }
    for (const Note *note = finding->notes; note; note = note->next) {
        g_string_append(message, "\nnote: ");
        append_note(report, message, note);
    }
    if (finding->help) {
        g_string_append(message, "\nhelp: ");
        append_printable(message, finding->help);
    }
    append_encoded(report->out, message->str, RESERVED_IN_MESSAGE);
}

void render_github(const Report *report) {
    for (guint i = 0; i < report->findings->items->len; i++) {
        const Finding *finding = report->findings->items->pdata[i];
        g_string_append(report->out, "::warning ");
        append_properties(report, finding);
        g_string_append(report->out, "::");
        append_message(report, finding);
        g_string_append_c(report->out, '\n');
    }
}
