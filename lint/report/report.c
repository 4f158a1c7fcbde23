#include "lint/report/report.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lint/engine/config/file_paths.h"
#include "lint/report/formats.h"
#include "lint/report/printable.h"

static const struct {
    const char *name;
    void (*render)(const Report *report);
    bool is_for_code_host;
} formats[] = {
    [REPORT_TEXT] = {"text", render_text, false},
    [REPORT_CONCISE] = {"concise", render_concise, false},
    [REPORT_JSON] = {"json", render_json, false},
    [REPORT_SARIF] = {"sarif", render_sarif, true},
    [REPORT_GITHUB] = {"github", render_github, true},
};

bool report_format_from_name(const char *name, ReportFormat *format) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (strcmp(formats[i].name, name) == 0) {
            *format = (ReportFormat)i;
            return true;
        }
    }
    return false;
}

static bool is_set(const char *variable) {
    const char *value = g_getenv(variable);
    return value && *value;
}

bool report_wants_colour(FILE *out) {
    return isatty(fileno(out)) && !is_set("NO_COLOR") && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

const char *report_path(const Report *report, const char *file) {
    const char *below = path_below(report->root, file);
    if (!below && report->real_root)
        below = path_below(report->real_root, file);
    return below ? below : file;
}

void append_place(const Report *report, GString *out, Span span) {
    Span shown = sources_in_characters(report->sources, span);
    append_printable(out, report_path(report, span.file));
    g_string_append_printf(out, ":%d:%d", shown.line, shown.column);
}

// An editor shows a note at its place, so the note may say "here". In print, the place stands
// there.
void append_note(const Report *report, GString *out, const Note *note) {
    if (!note->span.file) {
        append_printable(out, note->message);
        return;
    }
    g_autofree char *text = g_utf8_make_valid(note->message, -1);
    g_autoptr(GRegex) here = g_regex_new(" here(?=[ ,;:]|$)", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split_full(here, text, -1, 0, 0, 2, NULL);
    append_printable(out, parts[0] ? parts[0] : "");
    g_string_append(out, " at ");
    append_place(report, out, note->span);
    if (parts[0] && parts[1])
        append_printable(out, parts[1]);
}

void append_json(GString *out, json_t *document) {
    char *text = json_dumps(document, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    g_string_append_printf(out, "%s\n", text);
    // The same strings, spelled so that a CI runner that logs them sees no command.
    g_string_replace(out, "##", "#\\u0023", 0);
    free(text);
    json_decref(document);
}

static void print(FILE *out, void (*render)(const Report *report), const Findings *findings,
                  Sources *sources, const ReportOptions *options) {
    // A code host wants paths from the top of the repository, wherever the job runs.
    bool use_workspace = formats[options->format].is_for_code_host && is_set("GITHUB_WORKSPACE");
    g_autofree char *root =
        g_canonicalize_filename(use_workspace ? g_getenv("GITHUB_WORKSPACE") : ".", NULL);
    g_autofree char *real_root = realpath(root, NULL);
    g_autoptr(GString) text = g_string_new("");
    render(&(Report){text, findings, sources, options, root, real_root});
    fwrite(text->str, 1, text->len, out);
}

void report_findings(FILE *out, const Findings *findings, Sources *sources,
                     const ReportOptions *options) {
    print(out, formats[options->format].render, findings, sources, options);
}

void report_coverage(FILE *out, Sources *sources, const ReportOptions *options) {
    print(out, render_coverage, NULL, sources, options);
}

static bool is_shown_as_it_is_written(FILE *out) {
    struct stat status;
    bool is_file = fstat(fileno(out), &status) == 0 && S_ISREG(status.st_mode);
    return isatty(fileno(out)) || (is_set("GITHUB_ACTIONS") && !is_file);
}

void report_diff(FILE *out, const GString *diff) {
    if (!is_shown_as_it_is_written(out)) {
        fwrite(diff->str, 1, diff->len, out);
        return;
    }
    g_autoptr(GString) shown = g_string_new("");
    const char *end = diff->str + diff->len;
    for (const char *line = diff->str; line < end;) {
        const char *line_feed = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((line_feed ? line_feed : end) - line);
        append_printable_source(shown, (Text){line, length - (length && line[length - 1] == '\r')});
        g_string_append_c(shown, '\n');
        line += length + 1;
    }
    fwrite(shown->str, 1, shown->len, out);
}
