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
    for (const Note *note = finding->notes; note; note = note->next)
        finding_add_note(findings, copy, note->span, note->message);
    for (const Edit *edit = finding->fix; edit; edit = edit->next)
        finding_add_edit(findings, copy, *edit);
    return copy;
}

void finding_add_note(Findings *findings, Finding *finding, Span span, const char *message) {
    Note **last = &finding->notes;
    while (*last)
        last = &(*last)->next;
    *last = ARENA_NEW(findings->arena, Note);
    **last = (Note){span, arena_strdup(findings->arena, message), NULL};
}

void finding_add_edit(Findings *findings, Finding *finding, Edit edit) {
    Edit **last = &finding->fix;
    while (*last)
        last = &(*last)->next;
    *last = ARENA_NEW(findings->arena, Edit);
    **last = (Edit){edit.span, arena_strdup(findings->arena, edit.expected),
                    arena_strdup(findings->arena, edit.replacement), NULL};
}
