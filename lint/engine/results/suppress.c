#include "lint/engine/results/suppress.h"

#include <string.h>

#include "lint/engine/results/directives.h"
#include "rules/registry.h"

typedef struct {
    const Directive *directive;
    Span span;
    int first_line, last_line; // what it silences
    bool is_used;
} Suppression;

struct Suppressions {
    Arena *arena;
    Sources *sources;
    GHashTable *by_file;    // lists of Suppression
    GHashTable *incomplete; // the files where some code went unchecked
};

Suppressions *suppressions_new(Sources *sources) {
    Arena *arena = arena_new();
    Suppressions *suppressions = ARENA_NEW(arena, Suppressions);
    *suppressions = (Suppressions){arena, sources, arena_table(arena), arena_table(arena)};
    return suppressions;
}

void suppressions_free(Suppressions *suppressions) {
    if (suppressions)
        arena_free(suppressions->arena);
}

static Suppression *place_directive(Suppressions *suppressions, const char *file,
                                    const Directive *directive) {
    Suppression *suppression = ARENA_NEW(suppressions->arena, Suppression);
    Span span = sources_place(suppressions->sources, file, directive->start);
    span.end_column += (int)(directive->end - directive->start);
    *suppression = (Suppression){directive, span, span.line, span.line, false};
    if (directive->scope == SCOPE_NEXT_LINE) {
        suppression->first_line = suppression->last_line =
            sources_place(suppressions->sources, file, directive->comment_end).line + 1;
    } else if (directive->scope == SCOPE_FILE) {
        suppression->first_line = 0;
        suppression->last_line = G_MAXINT;
    }
    return suppression;
}

static GPtrArray *suppressions_of(Suppressions *suppressions, const char *file) {
    GPtrArray *list = g_hash_table_lookup(suppressions->by_file, file);
    if (list)
        return list;
    list = arena_list(suppressions->arena);
    g_hash_table_insert(suppressions->by_file, (void *)file, list);
    const GPtrArray *directives =
        directives_scan(suppressions->arena, sources_text(suppressions->sources, file));
    g_autoptr(GHashTable) begun = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < directives->len; i++) {
        const Directive *directive = directives->pdata[i];
        Suppression *suppression = place_directive(suppressions, file, directive);
        if (directive->scope == SCOPE_END) {
            Suppression *begin = g_hash_table_lookup(begun, directive->rule);
            if (begin)
                begin->last_line = suppression->last_line;
            g_hash_table_remove(begun, directive->rule);
            continue;
        }
        if (directive->scope == SCOPE_BEGIN)
            g_hash_table_insert(begun, (void *)directive->rule, suppression);
        g_ptr_array_add(list, suppression);
    }
    return list;
}

// Marks every suppression that applies, so that neither of two is called dead.
static bool silence_at(Suppressions *suppressions, const char *rule, Span span, bool is_foreign) {
    if (!span.file)
        return false;
    bool is_silenced = false;
    const GPtrArray *list = suppressions_of(suppressions, span.file);
    for (guint i = 0; i < list->len; i++) {
        Suppression *suppression = list->pdata[i];
        const Directive *directive = suppression->directive;
        if (is_foreign && directive->scope == SCOPE_FILE)
            continue;
        if (span.line < suppression->first_line || span.line > suppression->last_line ||
            g_strcmp0(directive->rule, rule) != 0)
            continue;
        suppression->is_used = true;
        is_silenced = true;
    }
    return is_silenced;
}

// A file that waives a rule for itself does not waive it for the files that use it, except for a
// fault that is among its own `places`.
static bool silence(Suppressions *suppressions, const Finding *finding, GHashTable *places) {
    bool is_silenced = silence_at(suppressions, finding->rule, finding->span, false);
    for (const Note *note = finding->notes; note; note = note->next) {
        g_autofree char *place = finding_place(finding->rule, note->span);
        is_silenced |= silence_at(suppressions, finding->rule, note->span,
                                  !note->is_origin || !g_hash_table_contains(places, place));
    }
    return is_silenced;
}

static char *reason_key(const Finding *gap) {
    return g_strdup_printf("%s\n%s", gap->span.file, gap->cause);
}

// One error, or one missing header, leaves many places of a file unchecked. A comment at any of
// them accepts it.
static void drop_gaps_with(GHashTable *reasons, GPtrArray *items) {
    guint kept = 0;
    for (guint i = 0; i < items->len; i++) {
        Finding *finding = items->pdata[i];
        g_autofree char *key =
            finding_is_gap(finding) && finding->cause ? reason_key(finding) : NULL;
        if (!key || !g_hash_table_contains(reasons, key))
            items->pdata[kept++] = finding;
    }
    g_ptr_array_set_size(items, (int)kept);
}

void suppressions_apply(Suppressions *suppressions, Findings *findings) {
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        g_hash_table_add(places, finding_place(finding->rule, finding->span));
    }
    g_autoptr(GHashTable) reasons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint kept = 0;
    for (guint i = 0; i < findings->items->len; i++) {
        Finding *finding = findings->items->pdata[i];
        if (finding_is_gap(finding))
            g_hash_table_add(suppressions->incomplete, (void *)finding->span.file);
        if (!silence(suppressions, finding, places))
            findings->items->pdata[kept++] = finding;
        else if (finding_is_gap(finding) && finding->cause)
            g_hash_table_add(reasons, reason_key(finding));
    }
    g_ptr_array_set_size(findings->items, (int)kept);
    drop_gaps_with(reasons, findings->items);
}

// Why the suppression is dead, with the cure in `help`; NULL if that is not certain.
static const char *diagnose(Suppressions *suppressions, const Suppression *suppression,
                            const bool *enabled, const char **help) {
    const Directive *directive = suppression->directive;
    if (directive->scope == SCOPE_MALFORMED) {
        *help = "write `cudalint: ignore[RULE]`, `ignore-next-line[RULE]` or `ignore-file[RULE]`";
        return "this suppression is malformed, so it silences nothing";
    }
    int rule = rule_index(directive->rule);
    if (rule < 0) {
        *help = "`cudalint --list-rules` names the rules";
        return directive->is_nolint
                   ? NULL
                   : arena_printf(suppressions->arena, "there is no rule `%s` to suppress",
                                  directive->rule);
    }
    // Under other flags, or with the missing header, it may well be needed.
    if (suppression->is_used || !enabled[rule] || directive->is_conditional ||
        strcmp(directive->rule, UNUSED_RULE) == 0 ||
        g_hash_table_contains(suppressions->incomplete, suppression->span.file))
        return NULL;
    *help = "remove it";
    if (directive->scope == SCOPE_LINE && directive->is_alone)
        *help = "this form covers only its own line; for the line below, write "
                "`cudalint: ignore-next-line[RULE]`";
    return arena_printf(suppressions->arena, "this suppression of `%s` silences nothing",
                        directive->rule);
}

void suppressions_report_unused(Suppressions *suppressions, const char *file, const bool *enabled,
                                Findings *findings) {
    int unused_rule = rule_index(UNUSED_RULE);
    if (unused_rule < 0 || !enabled[unused_rule])
        return;
    const GPtrArray *list = suppressions_of(suppressions, g_intern_string(file));
    for (guint i = 0; i < list->len; i++) {
        const Suppression *suppression = list->pdata[i];
        const char *help = NULL;
        const char *message = diagnose(suppressions, suppression, enabled, &help);
        if (message && !silence_at(suppressions, UNUSED_RULE, suppression->span, false))
            findings_add(findings, UNUSED_RULE, suppression->span, message)->help = help;
    }
}
