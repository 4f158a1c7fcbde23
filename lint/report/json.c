// cudalint's own JSON format.
#include "lint/engine/results/fix.h"
#include "lint/report/formats.h"
#include "lint/report/printable.h"

enum { FORMAT_VERSION = 1 };

static json_t *with_place(const Report *report, Span span, json_t *object) {
    if (!span.file)
        return object;
    span = sources_in_characters(report->sources, span);
    json_t *placed = json_pack(
        "{so si si si si}", "file", json_text(report_path(report, span.file)), "line", span.line,
        "column", span.column, "end_line", span.end_line, "end_column", span.end_column);
    json_object_update_new(placed, object);
    return placed;
}

static json_t *finding_json(const Report *report, const Finding *finding) {
    json_t *notes = json_array();
    for (const Note *note = finding->notes; note; note = note->next) {
        json_t *message = json_pack("{so}", "message", json_text(note->message));
        json_array_append_new(notes, with_place(report, note->span, message));
    }
    json_t *edits = json_array();
    const Edit *fix = fix_is_certain(finding, report->sources) ? finding->fix : NULL;
    for (const Edit *edit = fix; edit; edit = edit->next) {
        json_t *replacement = json_pack("{so}", "replacement", json_text(edit->replacement));
        json_array_append_new(edits, with_place(report, edit->span, replacement));
    }
    return with_place(report, finding->span,
                      json_pack("{ss so so so so so}", "rule", finding->rule, "message",
                                json_text(finding->message), "witness", json_text(finding->label),
                                "help", json_text(finding->help), "notes", notes, "fix", edits));
}

void render_json(const Report *report) {
    json_t *findings = json_array();
    for (guint i = 0; i < report->findings->items->len; i++)
        json_array_append_new(findings, finding_json(report, report->findings->items->pdata[i]));
    append_json(report->out, json_pack("{si sb so}", "version", FORMAT_VERSION, "complete",
                                       !report->options->is_partial, "findings", findings));
}
