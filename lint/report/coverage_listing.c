// What --coverage prints for people.
#include "lint/report/formats.h"
#include "lint/report/printable.h"
#include "lint/report/verdict_words.h"

static void append_ground(const Report *report, Verdict verdict) {
    g_string_append(report->out, "  ");
    append_verdict(report->out, verdict);
    g_string_append_printf(report->out, "\n    to settle it: %s\n",
                           verdict_ground(verdict)->remedy);
}

static void append_access(const Report *report, const CoveredPlace *place, Verdict verdict) {
    g_string_append(report->out, "    ");
    append_place(report, report->out, place->span);
    const char *separator = ": ";
    for (Question question = 0; question < QUESTION_COUNT; question++) {
        if (place->verdicts[question] == verdict) {
            g_string_append_printf(report->out, "%s%s", separator, question_name(question));
            separator = " and ";
        }
    }
    if (place->buffer) {
        g_string_append(report->out, " of `");
        append_printable(report->out, place->buffer);
        g_string_append_c(report->out, '`');
    }
    g_string_append_c(report->out, '\n');
}

static void append_accesses(const Report *report, const GPtrArray *places, Verdict verdict) {
    bool is_first = true;
    for (guint i = 0; i < places->len; i++) {
        const CoveredPlace *place = places->pdata[i];
        if (place->verdicts[QUESTION_BOUNDS] != verdict &&
            place->verdicts[QUESTION_RACES] != verdict)
            continue;
        if (is_first)
            append_ground(report, verdict);
        is_first = false;
        append_access(report, place, verdict);
    }
}

static void append_launches(const Report *report, const KernelCoverage *kernel, const char *opening,
                            const char *link) {
    GString *out = report->out;
    for (guint i = 0; i < kernel->launches->len; i++) {
        const Remark *launch = kernel->launches->pdata[i];
        g_string_append(out, opening);
        append_place(report, out, launch->span);
        g_string_append(out, launch->text ? link : "");
        append_printable(out, launch->text ? launch->text : "");
        g_string_append_c(out, '\n');
    }
}

static void append_kernel(const Report *report, const KernelCoverage *kernel) {
    GString *out = report->out;
    if (!kernel->span.file) {
        g_string_append(out, "launches that were followed to no kernel\n");
        append_launches(report, kernel, "  ", ": ");
        g_string_append_c(out, '\n');
        return;
    }
    g_string_append(out, "kernel `");
    append_printable(out, kernel->name);
    g_string_append(out, "` at ");
    append_place(report, out, kernel->span);
    g_string_append(out, kernel->launches->len > 0
                             ? "\n"
                             : "\n  checked on its own: no launch was followed to it\n");
    append_launches(report, kernel, "  launched at ", " with ");
    for (Question question = 0; question < QUESTION_COUNT; question++) {
        g_string_append_printf(out, "  %s: ", question_name(question));
        append_verdict_counts(out, kernel->counts.of[question], true);
        g_string_append_c(out, '\n');
    }
    for (Verdict verdict = VERDICT_COUNT; verdict-- > PROVED;)
        if (verdict_ground(verdict))
            append_accesses(report, kernel->places, verdict);
    g_string_append_c(out, '\n');
}

static void append_contracts(const Report *report, const GPtrArray *clauses) {
    for (guint i = 0; i < clauses->len;) {
        Span entry = ((const Remark *)clauses->pdata[i])->span;
        g_string_append(report->out, "contract of the entry point at ");
        append_place(report, report->out, entry);
        for (;
             i < clauses->len && span_same_start(((const Remark *)clauses->pdata[i])->span, entry);
             i++) {
            g_string_append(report->out, "\n  ");
            append_printable(report->out, ((const Remark *)clauses->pdata[i])->text);
        }
        g_string_append(report->out, "\n\n");
    }
}

static void append_presumed(const Report *report, const GPtrArray *list, Verdict verdict) {
    bool is_first = true;
    for (guint i = 0; i < list->len; i++) {
        const Presumed *presumed = list->pdata[i];
        if (presumed->verdict != verdict)
            continue;
        if (is_first)
            append_ground(report, verdict);
        is_first = false;
        g_string_append(report->out, "    ");
        append_place(report, report->out, presumed->span);
        g_string_append_c(report->out, '\n');
    }
}

void render_coverage(const Report *report) {
    const RunCoverage *coverage = report->options->coverage;
    for (guint i = 0; i < coverage->kernels->len; i++)
        append_kernel(report, coverage->kernels->pdata[i]);
    append_contracts(report, coverage->contracts);
    if (coverage->presumed->len == 0)
        return;
    g_string_append(report->out, "other checks\n");
    for (Verdict verdict = VERDICT_COUNT; verdict-- > PROVED;)
        append_presumed(report, coverage->presumed, verdict);
    g_string_append_c(report->out, '\n');
}
