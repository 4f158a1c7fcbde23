#include "lint/engine/workers/wire.h"

// A text is "may", a maybe of bytes, and stands boxed as "v" to keep the other types short.
#define SPAN_TYPE "(viiii)"
#define NOTE_TYPE "(" SPAN_TYPE "v)"
#define EDIT_TYPE "(" SPAN_TYPE "vv)"

static GVariant *from_text(const char *text) {
    return g_variant_new_maybe(G_VARIANT_TYPE_BYTESTRING,
                               text ? g_variant_new_bytestring(text) : NULL);
}

// The text at `index` of a tuple. It lives as long as the tuple's bytes.
static const char *text_at(GVariant *tuple, gsize index) {
    g_autoptr(GVariant) box = g_variant_get_child_value(tuple, index);
    g_autoptr(GVariant) maybe = g_variant_get_variant(box);
    g_autoptr(GVariant) text = g_variant_get_maybe(maybe);
    return text ? g_variant_get_bytestring(text) : NULL;
}

static GVariant *from_span(Span span) {
    return g_variant_new(SPAN_TYPE, from_text(span.file), span.line, span.column, span.end_line,
                         span.end_column);
}

static Span span_at(GVariant *container, gsize index) {
    g_autoptr(GVariant) value = g_variant_get_child_value(container, index);
    Span span = {.file = g_intern_string(text_at(value, 0))};
    g_variant_get(value, SPAN_TYPE, NULL, &span.line, &span.column, &span.end_line,
                  &span.end_column);
    return span;
}

enum { AT_SPAN, AT_RULE, AT_MESSAGE, AT_LABEL, AT_HELP, AT_NOTES, AT_FIX };
#define FINDING_TYPE "(" SPAN_TYPE "vvvva" NOTE_TYPE "a" EDIT_TYPE ")"

static GVariant *from_finding(const Finding *finding) {
    GVariantBuilder notes = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" NOTE_TYPE);
    for (const Note *note = finding->notes; note; note = note->next)
        g_variant_builder_add(&notes, "(@*v)", from_span(note->span), from_text(note->message));
    GVariantBuilder fix = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" EDIT_TYPE);
    for (const Edit *edit = finding->fix; edit; edit = edit->next)
        g_variant_builder_add(&fix, "(@*vv)", from_span(edit->span), from_text(edit->expected),
                              from_text(edit->replacement));
    return g_variant_new("(@*vvvv@*@*)", from_span(finding->span), from_text(finding->rule),
                         from_text(finding->message), from_text(finding->label),
                         from_text(finding->help), g_variant_builder_end(&notes),
                         g_variant_builder_end(&fix));
}

GVariant *wire_from_findings(const Findings *findings) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" FINDING_TYPE);
    for (guint i = 0; i < findings->items->len; i++)
        g_variant_builder_add_value(&list, from_finding(findings->items->pdata[i]));
    return g_variant_builder_end(&list);
}

static void add_finding(Findings *findings, GVariant *value) {
    Finding *finding = findings_add(findings, text_at(value, AT_RULE), span_at(value, AT_SPAN),
                                    text_at(value, AT_MESSAGE));
    finding->label = arena_strdup(findings->arena, text_at(value, AT_LABEL));
    finding->help = arena_strdup(findings->arena, text_at(value, AT_HELP));
    g_autoptr(GVariant) notes = g_variant_get_child_value(value, AT_NOTES);
    for (gsize i = 0; i < g_variant_n_children(notes); i++) {
        g_autoptr(GVariant) note = g_variant_get_child_value(notes, i);
        finding_add_note(findings, finding, span_at(note, 0), text_at(note, 1));
    }
    g_autoptr(GVariant) fix = g_variant_get_child_value(value, AT_FIX);
    for (gsize i = 0; i < g_variant_n_children(fix); i++) {
        g_autoptr(GVariant) edit = g_variant_get_child_value(fix, i);
        finding_add_edit(findings, finding,
                         (Edit){span_at(edit, 0), text_at(edit, 1), text_at(edit, 2), NULL});
    }
}

Findings *wire_to_findings(GVariant *value) {
    g_variant_get_data(value); // makes one run of bytes, which the texts then point into
    Findings *findings = findings_new();
    for (gsize i = 0; i < g_variant_n_children(value); i++) {
        g_autoptr(GVariant) finding = g_variant_get_child_value(value, i);
        add_finding(findings, finding);
    }
    return findings;
}

GVariant *wire_from_spans(const GArray *spans) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" SPAN_TYPE);
    for (guint i = 0; i < spans->len; i++)
        g_variant_builder_add_value(&list, from_span(g_array_index(spans, Span, i)));
    return g_variant_builder_end(&list);
}

GArray *wire_to_spans(GVariant *value) {
    g_variant_get_data(value);
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (gsize i = 0; i < g_variant_n_children(value); i++) {
        Span span = span_at(value, i);
        g_array_append_val(spans, span);
    }
    return spans;
}
