#include "lint/lsp/hover.h"

#include "lint/report/printable.h"
#include "lint/report/verdict_words.h"

enum { SHOWN_LAUNCHES = 12 };

// Plain text, so that no name or path is taken for markup.
static void add_hover(const View *view, json_t *hovers, Span span, const GString *text) {
    json_array_append_new(hovers,
                          json_pack("{s{ss so} so}", "contents", "kind", "plaintext", "value",
                                    json_text(text->str), "range", range_json(view, span)));
}

static void append_field(GString *text, const char *before, const char *value, const char *after) {
    if (!value)
        return;
    g_string_append(text, before);
    append_printable(text, value);
    g_string_append(text, after);
}

static void append_launch(GString *text, const Remark *launch) {
    g_autofree char *name = g_path_get_basename(launch->span.file);
    append_field(text, "\nlaunched at ", name, "");
    g_string_append_printf(text, ":%d", launch->span.line);
    append_field(text, " with ", launch->text, "");
}

static void append_contract(GString *text, const GPtrArray *clauses, Span entry_point) {
    for (guint i = 0; i < clauses->len; i++) {
        const Remark *clause = clauses->pdata[i];
        if (span_same_start(clause->span, entry_point))
            append_field(text, "\ncontract: ", clause->text, "");
    }
}

static void add_kernel(const View *view, json_t *hovers, const RunCoverage *coverage,
                       const KernelCoverage *kernel) {
    g_autoptr(GString) text = g_string_new("");
    append_field(text, "kernel `", kernel->name, "`");
    guint count = kernel->launches->len;
    for (guint i = 0; i < MIN(count, SHOWN_LAUNCHES); i++)
        append_launch(text, kernel->launches->pdata[i]);
    if (count > SHOWN_LAUNCHES)
        g_string_append_printf(text, "\nand %u more launches", count - SHOWN_LAUNCHES);
    if (count == 0)
        g_string_append(text, "\nchecked on its own: no launch was followed to it");
    append_contract(text, coverage->contracts, kernel->span);
    for (Question question = 0; question < QUESTION_COUNT; question++) {
        g_string_append_printf(text, "\n%s: ", question_name(question));
        append_verdict_counts(text, kernel->counts.of[question], true);
    }
    add_hover(view, hovers, kernel->span, text);
}

static void add_access(const View *view, json_t *hovers, const KernelCoverage *kernel,
                       const CoveredPlace *place) {
    g_autoptr(GString) text = g_string_new("");
    append_field(text, "`", place->buffer ? place->buffer : "memory", "`");
    append_field(text, " in `", kernel->name, "`");
    append_field(text, "\nsize: ", place->size ? place->size : "not known", "");
    append_field(text, "\nindex: ", place->range ? place->range : "not known", "");
    for (Question question = 0; question < QUESTION_COUNT; question++) {
        const VerdictGround *ground = verdict_ground(place->verdicts[question]);
        g_string_append_printf(text, "\n%s: ", question_name(question));
        append_verdict(text, place->verdicts[question]);
        append_field(text, "; to settle it, ", ground ? ground->remedy : NULL, "");
    }
    add_hover(view, hovers, place->span, text);
}

static void add_entry_points(const View *view, json_t *hovers, const GPtrArray *clauses) {
    Span last = {0};
    for (guint i = 0; i < clauses->len; i++) {
        Span span = ((const Remark *)clauses->pdata[i])->span;
        if (span_same_start(span, last) || !document_is_file(view->document, span.file))
            continue;
        g_autoptr(GString) text = g_string_new("entry point");
        append_contract(text, clauses, last = span);
        add_hover(view, hovers, span, text);
    }
}

json_t *hovers_from_coverage(const View *view, const RunCoverage *coverage) {
    json_t *hovers = json_array();
    for (guint i = 0; i < coverage->kernels->len; i++) {
        const KernelCoverage *kernel = coverage->kernels->pdata[i];
        if (document_is_file(view->document, kernel->span.file))
            add_kernel(view, hovers, coverage, kernel);
        for (guint j = 0; j < kernel->places->len; j++) {
            const CoveredPlace *place = kernel->places->pdata[j];
            if (document_is_file(view->document, place->span.file))
                add_access(view, hovers, kernel, place);
        }
    }
    add_entry_points(view, hovers, coverage->contracts);
    return hovers;
}

static const json_t *end_of(const json_t *hover, const char *end) {
    return json_object_get(json_object_get(hover, "range"), end);
}

static const char *text_of(const json_t *hover) {
    return json_string_value(json_object_get(json_object_get(hover, "contents"), "value"));
}

// Positive if the first lies inside the second.
static int compare_depths(const json_t *a, const json_t *b) {
    int by_start = position_compare(end_of(a, "start"), end_of(b, "start"));
    return by_start ? by_start : position_compare(end_of(b, "end"), end_of(a, "end"));
}

json_t *hover_at(const json_t *hovers, const json_t *position) {
    const json_t *innermost = NULL;
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < json_array_size(hovers); i++) {
        const json_t *hover = json_array_get(hovers, i);
        if (position_compare(position, end_of(hover, "start")) < 0 ||
            position_compare(position, end_of(hover, "end")) >= 0)
            continue;
        int depth = innermost ? compare_depths(hover, innermost) : 1;
        if (depth > 0) {
            innermost = hover;
            g_string_assign(text, text_of(hover));
        } else if (depth == 0) { // a helper's access, in another kernel
            g_string_append_printf(text, "\n\n%s", text_of(hover));
        }
    }
    if (!innermost)
        return json_null();
    json_t *answer = json_deep_copy(innermost);
    json_object_set_new(json_object_get(answer, "contents"), "value", json_string(text->str));
    return answer;
}
