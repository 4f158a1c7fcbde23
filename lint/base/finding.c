#include "lint/base/finding.h"

Findings *findings_new(void) {
    Arena *arena = arena_new();
    Findings *findings = ARENA_NEW(arena, Findings);
    findings->arena = arena;
    findings->items = arena_list(arena);
    return findings;
}

void findings_free(Findings *findings) {
    if (findings)
        arena_free(findings->arena);
}

Finding *findings_add(Findings *findings, const char *rule, Span span, const char *message) {
    Finding *finding = ARENA_NEW(findings->arena, Finding);
    finding->rule = arena_strdup(findings->arena, rule);
    finding->span = span;
    finding->message = arena_strdup(findings->arena, message);
    g_ptr_array_add(findings->items, finding);
    return finding;
}

Finding *findings_add_copy(Findings *findings, const Finding *finding) {
    Finding *copy = findings_add(findings, finding->rule, finding->span, finding->message);
    copy->label = arena_strdup(findings->arena, finding->label);
    copy->help = arena_strdup(findings->arena, finding->help);
    copy->is_fix_unsure = finding->is_fix_unsure;
    copy->picture = finding->picture;
    copy->picture.container = arena_strdup(findings->arena, finding->picture.container);
    copy->cause = arena_strdup(findings->arena, finding->cause);
    copy->effect_of = arena_strdup(findings->arena, finding->effect_of);
    for (const Note *note = finding->notes; note; note = note->next) {
        Note *added = finding_add_note(findings, copy, note->span, note->message);
        added->is_repeat = note->is_repeat;
        added->is_origin = note->is_origin;
    }
    for (const Edit *edit = finding->fix; edit; edit = edit->next)
        finding_add_edit(findings, copy, *edit);
    return copy;
}

Note *finding_add_note(Findings *findings, Finding *finding, Span span, const char *message) {
    Note **last = &finding->notes;
    while (*last)
        last = &(*last)->next;
    *last = ARENA_NEW(findings->arena, Note);
    **last = (Note){.span = span, .message = arena_strdup(findings->arena, message)};
    return *last;
}

void finding_add_edit(Findings *findings, Finding *finding, Edit edit) {
    Edit **last = &finding->fix;
    while (*last)
        last = &(*last)->next;
    *last = ARENA_NEW(findings->arena, Edit);
    **last = (Edit){edit.span, arena_strdup(findings->arena, edit.expected),
                    arena_strdup(findings->arena, edit.replacement), NULL};
}

void finding_move(Findings *findings, Finding *finding, Span span, const char *note) {
    Note origin = {finding->span, note, .is_origin = true, .next = finding->notes};
    finding->notes = arena_copy(findings->arena, &origin, sizeof origin);
    finding->span = span;
}

bool finding_is_gap(const Finding *finding) {
    return g_str_equal(finding->rule, "incomplete-analysis");
}

char *finding_place(const char *rule, Span span) {
    return g_strdup_printf("%s %d:%d %s", rule, span.line, span.column, span.file ? span.file : "");
}

char *finding_trail(const Finding *finding) {
    g_autofree char *place = finding_place(finding->rule, finding->span);
    GString *trail = g_string_new(place);
    for (const Note *note = finding->notes; note; note = note->next)
        if (note->span.file)
            g_string_append_printf(trail, "\n%d:%d %s", note->span.line, note->span.column,
                                   note->span.file);
    g_string_append(trail, finding->effect_of ? "\neffect" : "");
    return g_string_free(trail, false);
}
