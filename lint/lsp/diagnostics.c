#include "lint/lsp/diagnostics.h"

#include <string.h>

#include "lint/engine/results/fix.h"
#include "lint/report/printable.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };

typedef struct {
    Sources *sources;
    const Document *document;
    const GPtrArray *documents;
} View;

static const Document *open_document(const View *view, const char *file) {
    if (document_is_file(view->document, file))
        return view->document;
    for (guint i = 0; i < view->documents->len; i++)
        if (document_is_file(view->documents->pdata[i], file))
            return view->documents->pdata[i];
    return NULL;
}

static json_t *uri_json(const View *view, const char *file) {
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

static json_t *range_json(const View *view, Span span) {
    json_t *start = position_json(view, span.file, span.line, span.column);
    json_t *end = span.end_line < span.line
                      ? json_incref(start)
                      : position_json(view, span.file, span.end_line, span.end_column);
    return json_pack("{so so}", "start", start, "end", end);
}

static json_t *top_range_json(void) {
    return json_pack("{s{si si} s{si si}}", "start", "line", 0, "character", 0, "end", "line", 0,
                     "character", 0);
}

static json_t *related_json(const View *view, Span span, const char *message) {
    return json_pack("{s{so so} so}", "location", "uri", uri_json(view, span.file), "range",
                     range_json(view, span), "message", json_text(message));
}

// A finding in another file is shown where its notes pass through this one, if they do.
static Span shown_span(const View *view, const Finding *finding) {
    if (document_is_file(view->document, finding->span.file))
        return finding->span;
    for (const Note *note = finding->notes; note; note = note->next)
        if (document_is_file(view->document, note->span.file))
            return note->span;
    return (Span){0};
}

static json_t *diagnostic_json(const View *view, const Finding *finding, Span shown) {
    g_autoptr(GString) message = g_string_new("");
    json_t *related = json_array();
    if (finding->span.file && !document_is_file(view->document, finding->span.file)) {
        g_autofree char *name = g_path_get_basename(finding->span.file);
        g_autofree char *place = g_strdup_printf("in %s:%d: ", name, finding->span.line);
        append_printable(message, place);
        json_array_append_new(related, related_json(view, finding->span, finding->message));
    }
    append_printable(message, finding->message);
    if (finding->label) {
        g_string_append_c(message, '\n');
        append_printable(message, finding->label);
    }
    for (const Note *note = finding->notes; note; note = note->next) {
        if (note->span.file) {
            json_array_append_new(related, related_json(view, note->span, note->message));
        } else {
            g_string_append(message, "\nnote: ");
            append_printable(message, note->message);
        }
    }
    if (finding->help) {
        g_string_append(message, "\nhelp: ");
        append_printable(message, finding->help);
    }
    return json_pack("{so si ss ss ss so}", "range",
                     shown.file ? range_json(view, shown) : top_range_json(), "severity",
                     SEVERITY_WARNING, "source", "cudalint", "code", finding->rule, "message",
                     message->str, "relatedInformation", related);
}

static json_t *action_json(const View *view, const char *title, const Edit *edits,
                           json_t *diagnostic, bool is_preferred) {
    json_t *changes = json_object();
    for (const Edit *edit = edits; edit; edit = edit->next) {
        json_auto_t *uri = uri_json(view, edit->span.file);
        if (!json_object_get(changes, json_string_value(uri)))
            json_object_set_new(changes, json_string_value(uri), json_array());
        json_array_append_new(json_object_get(changes, json_string_value(uri)),
                              json_pack("{so so}", "range", range_json(view, edit->span), "newText",
                                        json_text(edit->replacement)));
    }
    return json_pack("{so ss s[O] sb s{so}}", "title", json_text(title), "kind", "quickfix",
                     "diagnostics", diagnostic, "isPreferred", is_preferred, "edit", "changes",
                     changes);
}

static json_t *suppress_action_json(const View *view, const char *rule, Span span,
                                    json_t *diagnostic) {
    Text line = sources_line(view->sources, span.file, span.line);
    g_autofree char *code = g_strchomp(g_strndup(line.bytes ? line.bytes : "", line.length));
    // At the end of such a line, a comment would break a macro or join a string.
    bool is_continued = g_str_has_suffix(code, "\\") || strstr(code, "R\"");
    g_autofree char *comment = g_strdup_printf(
        is_continued ? "/* cudalint: ignore[%s] */ " : " // cudalint: ignore[%s]", rule);
    int column = is_continued ? span.column : G_MAXINT;
    Edit edit = {.span = {span.file, span.line, column, span.line, column}, .replacement = comment};
    g_autofree char *title = g_strdup_printf("Suppress %s here", rule);
    return action_json(view, title, &edit, diagnostic, false);
}

static json_t *result_json(const View *view, const Finding *finding) {
    Span shown = shown_span(view, finding);
    json_t *diagnostic = diagnostic_json(view, finding, shown);
    json_t *actions = json_array();
    if (fix_is_applicable(finding, view->sources)) {
        g_autofree char *title =
            g_strconcat(finding->is_fix_unsure ? "Suggestion (check the result): " : "Fix: ",
                        finding->help ? finding->help : finding->rule, NULL);
        json_array_append_new(
            actions, action_json(view, title, finding->fix, diagnostic, !finding->is_fix_unsure));
    }
    if (shown.file)
        json_array_append_new(actions,
                              suppress_action_json(view, finding->rule, shown, diagnostic));
    return json_pack("{so so}", "diagnostic", diagnostic, "actions", actions);
}

json_t *results_from_failure(const char *message) {
    g_autoptr(GString) printable = g_string_new("");
    append_printable(printable, message);
    return json_pack("[{s{so si ss ss} s[]}]", "diagnostic", "range", top_range_json(), "severity",
                     SEVERITY_ERROR, "source", "cudalint", "message", printable->str, "actions");
}

json_t *results_from_run(const EngineResult *run, const Document *document,
                         const GPtrArray *documents) {
    View view = {run->sources, document, documents};
    json_t *results = json_array();
    for (guint i = 0; i < run->errors->len; i++) {
        json_auto_t *failure = results_from_failure(run->errors->pdata[i]);
        json_array_extend(results, failure);
    }
    for (guint i = 0; i < run->findings->items->len; i++)
        json_array_append_new(results, result_json(&view, run->findings->items->pdata[i]));
    return results;
}

json_t *results_diagnostics(const json_t *results) {
    json_t *diagnostics = json_array();
    for (size_t i = 0; i < json_array_size(results); i++)
        json_array_append(diagnostics, json_object_get(json_array_get(results, i), "diagnostic"));
    return diagnostics;
}

static json_int_t line_of(const json_t *range, const char *end) {
    return json_integer_value(json_object_get(json_object_get(range, end), "line"));
}

json_t *results_actions(const json_t *results, const json_t *range) {
    json_t *actions = json_array();
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        const json_t *own = json_object_get(json_object_get(result, "diagnostic"), "range");
        if (line_of(own, "start") <= line_of(range, "end") &&
            line_of(range, "start") <= line_of(own, "end"))
            json_array_extend(actions, json_object_get(result, "actions"));
    }
    return actions;
}
