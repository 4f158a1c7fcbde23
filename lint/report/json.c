// cudalint's own JSON format.
#include "lint/engine/results/fix.h"
#include "lint/report/formats.h"
#include "lint/report/printable.h"
#include "lint/report/verdict_words.h"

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

static json_t *counts_json(const VerdictCounts *counts) {
    json_t *questions = json_object();
    for (Question question = 0; question < QUESTION_COUNT; question++) {
        json_t *kinds = json_object();
        for (VerdictKind kind = 0; kind < VERDICT_KIND_COUNT; kind++)
            json_object_set_new(kinds, verdict_kind_name(kind),
                                json_integer(counts->of[question][kind]));
        json_object_set_new(questions, question_name(question), kinds);
    }
    return questions;
}

static json_t *verdict_json(Verdict verdict) {
    const VerdictGround *ground = verdict_ground(verdict);
    return json_pack("{ss ss?}", "verdict", verdict_kind_name(verdict_kind(verdict)), "reason",
                     ground ? ground->name : NULL);
}

static json_t *list_json(const Report *report, const GPtrArray *items,
                         json_t *(*item_json)(const Report *report, const void *item)) {
    json_t *list = json_array();
    for (guint i = 0; i < items->len; i++)
        json_array_append_new(list, item_json(report, items->pdata[i]));
    return list;
}

static json_t *remark_json(const Report *report, const void *item) {
    const Remark *remark = item;
    return with_place(report, remark->span, json_pack("{so}", "text", json_text(remark->text)));
}

static json_t *presumed_json(const Report *report, const void *item) {
    const Presumed *presumed = item;
    return with_place(report, presumed->span, verdict_json(presumed->verdict));
}

static json_t *access_json(const Report *report, const void *item) {
    const CoveredPlace *place = item;
    return with_place(report, place->span,
                      json_pack("{so so so so so}", "buffer", json_text(place->buffer), "size",
                                json_text(place->size), "index", json_text(place->range), "bounds",
                                verdict_json(place->verdicts[QUESTION_BOUNDS]), "races",
                                verdict_json(place->verdicts[QUESTION_RACES])));
}

static json_t *kernel_json(const Report *report, const void *item) {
    const KernelCoverage *kernel = item;
    json_t *object = json_pack("{so so so}", "name", json_text(kernel->name), "launches",
                               list_json(report, kernel->launches, remark_json), "accesses",
                               list_json(report, kernel->places, access_json));
    json_object_update_new(object, counts_json(&kernel->counts));
    return with_place(report, kernel->span, object);
}

static json_t *coverage_json(const Report *report, const RunCoverage *coverage) {
    json_t *object = counts_json(&coverage->counts);
    if (report->options->lists_coverage)
        json_object_update_new(
            object,
            json_pack("{so so so}", "kernels", list_json(report, coverage->kernels, kernel_json),
                      "contracts", list_json(report, coverage->contracts, remark_json), "presumed",
                      list_json(report, coverage->presumed, presumed_json)));
    return object;
}

void render_json(const Report *report) {
    json_t *findings = json_array();
    for (guint i = 0; i < report->findings->items->len; i++)
        json_array_append_new(findings, finding_json(report, report->findings->items->pdata[i]));
    const RunCoverage *coverage = report->options->coverage;
    append_json(report->out,
                json_pack("{si sb so so*}", "version", FORMAT_VERSION, "complete",
                          !report->options->is_partial, "findings", findings, "coverage",
                          coverage ? coverage_json(report, coverage) : NULL));
}
