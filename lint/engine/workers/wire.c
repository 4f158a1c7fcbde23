#include "lint/engine/workers/wire.h"

// A text is "may", a maybe of bytes, and stands boxed as "v" to keep the other types short.
#define SPAN_TYPE "(viiii)"
#define NOTE_TYPE "(" SPAN_TYPE "vb)"
#define PICTURE_TYPE "(vxxx)"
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

enum {
    AT_SPAN,
    AT_RULE,
    AT_MESSAGE,
    AT_LABEL,
    AT_HELP,
    AT_NOTES,
    AT_FIX,
    AT_IS_FIX_UNSURE,
    AT_PICTURE,
    AT_CAUSE,
    AT_EFFECT_OF
};
#define FINDING_TYPE "(" SPAN_TYPE "vvvva" NOTE_TYPE "a" EDIT_TYPE "b" PICTURE_TYPE "vv)"

static GVariant *from_finding(const Finding *finding) {
    GVariantBuilder notes = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" NOTE_TYPE);
    for (const Note *note = finding->notes; note; note = note->next)
        g_variant_builder_add(&notes, "(@*vb)", from_span(note->span), from_text(note->message),
                              note->is_origin);
    GVariantBuilder fix = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" EDIT_TYPE);
    for (const Edit *edit = finding->fix; edit; edit = edit->next)
        g_variant_builder_add(&fix, "(@*vv)", from_span(edit->span), from_text(edit->expected),
                              from_text(edit->replacement));
    Picture picture = finding->picture;
    return g_variant_new(
        "(@*vvvv@*@*b" PICTURE_TYPE "vv)", from_span(finding->span), from_text(finding->rule),
        from_text(finding->message), from_text(finding->label), from_text(finding->help),
        g_variant_builder_end(&notes), g_variant_builder_end(&fix), finding->is_fix_unsure,
        from_text(picture.container), picture.count, picture.first, picture.last,
        from_text(finding->cause), from_text(finding->effect_of));
}

GVariant *wire_from_findings(const Findings *findings) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" FINDING_TYPE);
    for (guint i = 0; i < findings->items->len; i++)
        g_variant_builder_add_value(&list, from_finding(findings->items->pdata[i]));
    return g_variant_builder_end(&list);
}

static bool flag_at(GVariant *tuple, gsize index) {
    g_autoptr(GVariant) flag = g_variant_get_child_value(tuple, index);
    return g_variant_get_boolean(flag);
}

static Picture picture_at(Arena *arena, GVariant *tuple, gsize index) {
    g_autoptr(GVariant) value = g_variant_get_child_value(tuple, index);
    Picture picture = {.container = arena_strdup(arena, text_at(value, 0))};
    g_variant_get(value, PICTURE_TYPE, NULL, &picture.count, &picture.first, &picture.last);
    return picture;
}

static void add_finding(Findings *findings, GVariant *value) {
    Finding *finding = findings_add(findings, text_at(value, AT_RULE), span_at(value, AT_SPAN),
                                    text_at(value, AT_MESSAGE));
    finding->label = arena_strdup(findings->arena, text_at(value, AT_LABEL));
    finding->help = arena_strdup(findings->arena, text_at(value, AT_HELP));
    finding->is_fix_unsure = flag_at(value, AT_IS_FIX_UNSURE);
    finding->picture = picture_at(findings->arena, value, AT_PICTURE);
    finding->cause = arena_strdup(findings->arena, text_at(value, AT_CAUSE));
    finding->effect_of = arena_strdup(findings->arena, text_at(value, AT_EFFECT_OF));
    g_autoptr(GVariant) notes = g_variant_get_child_value(value, AT_NOTES);
    for (gsize i = 0; i < g_variant_n_children(notes); i++) {
        g_autoptr(GVariant) note = g_variant_get_child_value(notes, i);
        finding_add_note(findings, finding, span_at(note, 0), text_at(note, 1))->is_origin =
            flag_at(note, 2);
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

#define REMARK_TYPE "(" SPAN_TYPE SPAN_TYPE "v)"
#define PLACE_TYPE "(" SPAN_TYPE SPAN_TYPE "vvvii)"
#define PRESUMED_TYPE "(" SPAN_TYPE "i)"

static GVariant *from_remarks(const GPtrArray *remarks) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" REMARK_TYPE);
    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = remarks->pdata[i];
        g_variant_builder_add(&list, "(@*@*v)", from_span(remark->span), from_span(remark->kernel),
                              from_text(remark->text));
    }
    return g_variant_builder_end(&list);
}

GVariant *wire_from_coverage(const Coverage *coverage) {
    GVariantBuilder places = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" PLACE_TYPE);
    for (guint i = 0; i < coverage->places->len; i++) {
        const CoveredPlace *place = coverage->places->pdata[i];
        g_variant_builder_add(&places, "(@*@*vvvii)", from_span(place->span),
                              from_span(place->kernel), from_text(place->buffer),
                              from_text(place->size), from_text(place->range),
                              place->verdicts[QUESTION_BOUNDS], place->verdicts[QUESTION_RACES]);
    }
    GVariantBuilder presumed = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" PRESUMED_TYPE);
    for (guint i = 0; i < coverage->presumed->len; i++) {
        const Presumed *one = coverage->presumed->pdata[i];
        g_variant_builder_add(&presumed, "(@*i)", from_span(one->span), one->verdict);
    }
    return g_variant_new("(@*@*@*@*@*)", from_remarks(coverage->kernels),
                         from_remarks(coverage->launches), from_remarks(coverage->contracts),
                         g_variant_builder_end(&places), g_variant_builder_end(&presumed));
}

static Verdict verdict_at(GVariant *tuple, gsize index) {
    g_autoptr(GVariant) verdict = g_variant_get_child_value(tuple, index);
    return (Verdict)g_variant_get_int32(verdict);
}

static void *to_remark(Arena *arena, GVariant *value) {
    Remark remark = {span_at(value, 0), span_at(value, 1), arena_strdup(arena, text_at(value, 2))};
    return arena_copy(arena, &remark, sizeof remark);
}

static void *to_place(Arena *arena, GVariant *value) {
    CoveredPlace place = {.span = span_at(value, 0),
                          .kernel = span_at(value, 1),
                          .buffer = arena_strdup(arena, text_at(value, 2)),
                          .size = arena_strdup(arena, text_at(value, 3)),
                          .range = arena_strdup(arena, text_at(value, 4)),
                          .verdicts = {verdict_at(value, 5), verdict_at(value, 6)}};
    return arena_copy(arena, &place, sizeof place);
}

static void *to_presumed(Arena *arena, GVariant *value) {
    Presumed presumed = {span_at(value, 0), verdict_at(value, 1)};
    return arena_copy(arena, &presumed, sizeof presumed);
}

Coverage *wire_to_coverage(GVariant *value) {
    g_variant_get_data(value);
    Coverage *coverage = coverage_new();
    const struct {
        GPtrArray *list;
        void *(*decode)(Arena *arena, GVariant *value);
    } parts[] = {{coverage->kernels, to_remark},
                 {coverage->launches, to_remark},
                 {coverage->contracts, to_remark},
                 {coverage->places, to_place},
                 {coverage->presumed, to_presumed}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(GVariant) list = g_variant_get_child_value(value, i);
        for (gsize j = 0; j < g_variant_n_children(list); j++) {
            g_autoptr(GVariant) item = g_variant_get_child_value(list, j);
            g_ptr_array_add(parts[i].list, parts[i].decode(coverage->arena, item));
        }
    }
    return coverage;
}

GVariant *wire_from_units(const GPtrArray *translation_units) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT((const GVariantType *)"a(aibv)");
    for (guint i = 0; i < translation_units->len; i++) {
        const TranslationUnit *tu = translation_units->pdata[i];
        g_variant_builder_add(&list, "(@aibv)",
                              g_variant_new_fixed_array(G_VARIANT_TYPE_INT32, tu->targets->data,
                                                        tu->targets->len, sizeof(int)),
                              tu->per_thread_default_stream, from_text(tu->assumptions));
    }
    return g_variant_builder_end(&list);
}

GPtrArray *wire_to_units(Arena *arena, GVariant *value) {
    GPtrArray *translation_units = arena_list(arena);
    for (gsize i = 0; i < g_variant_n_children(value); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(value, i);
        g_autoptr(GVariant) list = g_variant_get_child_value(item, 0);
        gsize count;
        const int *targets = g_variant_get_fixed_array(list, &count, sizeof(int));
        GArray *copy =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), targets, (guint)count);
        TranslationUnit tu = {NULL, arena_adopt(arena, copy, (GDestroyNotify)g_array_unref),
                              flag_at(item, 1), arena_strdup(arena, text_at(item, 2)), false};
        g_ptr_array_add(translation_units, arena_copy(arena, &tu, sizeof tu));
    }
    return translation_units;
}

GVariant *wire_from_spans(const GArray *spans) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT((const GVariantType *)"a" SPAN_TYPE);
    for (guint i = 0; i < spans->len; i++)
        g_variant_builder_add_value(&list, from_span(g_array_index(spans, Span, i)));
    return g_variant_builder_end(&list);
}

GArray *wire_to_spans(GVariant *value) {
    GArray *spans = g_array_new(false, false, sizeof(Span));
    for (gsize i = 0; i < g_variant_n_children(value); i++)
        g_array_append_vals(spans, (Span[]){span_at(value, i)}, 1);
    return spans;
}
