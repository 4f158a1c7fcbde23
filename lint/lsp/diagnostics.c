#include "lint/lsp/diagnostics.h"

#include <string.h>

#include "lint/engine/results/fix.h"
#include "lint/lsp/hover.h"
#include "lint/report/printable.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };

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

static void add_comment(const View *view, Findings *scratch, Finding *comments, Span span) {
    for (const Edit *edit = comments->fix; edit; edit = edit->next)
        if (edit->span.line == span.line)
            return;
    Text line = sources_line(view->sources, span.file, span.line);
    g_autofree char *code = g_strchomp(g_strndup(line.bytes ? line.bytes : "", line.length));
    // At the end of such a line, a comment would break a macro or join a string.
    bool is_continued = g_str_has_suffix(code, "\\") || strstr(code, "R\"");
    g_autofree char *comment = g_strdup_printf(
        is_continued ? "/* cudalint: ignore[%s] */ " : " // cudalint: ignore[%s]", comments->rule);
    int column = is_continued ? span.column : G_MAXINT;
    finding_add_edit(
        scratch, comments,
        (Edit){.span = {span.file, span.line, column, span.line, column}, .replacement = comment});
}

// Each of a finding's places needs a comment of its own.
static json_t *suppress_action_json(const View *view, const Finding *finding, Span shown,
                                    json_t *diagnostic) {
    g_autoptr(Findings) scratch = findings_new();
    Finding *comments = findings_add(scratch, finding->rule, shown, "");
    add_comment(view, scratch, comments, shown);
    for (const Note *note = finding->notes; note; note = note->next)
        if (note->is_repeat && note->span.file == shown.file)
            add_comment(view, scratch, comments, note->span);
    g_autofree char *title = g_strdup_printf("Suppress %s here", finding->rule);
    return action_json(view, title, comments->fix, diagnostic, false);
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
        json_array_append_new(actions, suppress_action_json(view, finding, shown, diagnostic));
    return json_pack("{so so}", "diagnostic", diagnostic, "actions", actions);
}

static json_t *failure_json(const char *message) {
    g_autoptr(GString) printable = g_string_new("");
    append_printable(printable, message);
    return json_pack("{s{so si ss ss} s[]}", "diagnostic", "range", top_range_json(), "severity",
                     SEVERITY_ERROR, "source", "cudalint", "message", printable->str, "actions");
}

json_t *results_from_failure(const char *message) {
    return json_pack("{s[o] si}", "items", failure_json(message), "gaps", 0);
}

static int count_gaps(const Findings *findings) {
    int count = 0;
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        if (!finding_is_gap(finding))
            continue;
        count++;
        for (const Note *note = finding->notes; note; note = note->next)
            count += note->is_repeat;
    }
    return count;
}

json_t *results_from_run(const EngineResult *run, const Document *document,
                         const GPtrArray *documents) {
    View view = {run->sources, document, documents};
    json_t *items = json_array();
    for (guint i = 0; i < run->errors->len; i++)
        json_array_append_new(items, failure_json(run->errors->pdata[i]));
    for (guint i = 0; i < run->findings->items->len; i++)
        json_array_append_new(items, result_json(&view, run->findings->items->pdata[i]));
    json_t *files = json_array();
    for (guint i = 0; i < run->relied_upon->len; i++) {
        g_autofree char *escaped = g_uri_escape_string(run->relied_upon->pdata[i], "/", false);
        json_array_append_new(files, json_string(escaped));
    }
    return json_pack("{so sb si so so}", "items", items, "is_preview", run->is_abridged, "gaps",
                     count_gaps(run->findings), "hovers",
                     hovers_from_coverage(&view, &run->coverage), "files", files);
}

json_t *results_diagnostics(const json_t *results) {
    const json_t *items = json_object_get(results, "items");
    json_t *diagnostics = json_array();
    for (size_t i = 0; i < json_array_size(items); i++)
        json_array_append(diagnostics, json_object_get(json_array_get(items, i), "diagnostic"));
    return diagnostics;
}

json_t *results_actions(const json_t *results, const json_t *range) {
    const json_t *items = json_object_get(results, "items");
    json_t *actions = json_array();
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        const json_t *own = json_object_get(json_object_get(item, "diagnostic"), "range");
        if (range_line(own, "start") <= range_line(range, "end") &&
            range_line(range, "start") <= range_line(own, "end"))
            json_array_extend(actions, json_object_get(item, "actions"));
    }
    return actions;
}
