#include "lint/engine/results/grouping.h"

#include <string.h>

#include "lint/base/union_find.h"
#include "rules/registry.h"

static GHashTable *table_by_text(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// The first finding of each rule and place that is no effect.
static GHashTable *index_places(const GPtrArray *items) {
    GHashTable *places = table_by_text();
    for (guint i = items->len; i-- > 0;) {
        Finding *finding = items->pdata[i];
        if (!finding->effect_of)
            g_hash_table_insert(places, finding_place(finding->rule, finding->span), finding);
    }
    return places;
}

void grouping_drop_orphans(Findings *findings) {
    GPtrArray *items = findings->items;
    g_autoptr(GHashTable) places = index_places(items);
    guint kept = 0;
    for (guint i = 0; i < items->len; i++) {
        Finding *finding = items->pdata[i];
        if (!finding->effect_of || g_hash_table_contains(places, finding->effect_of))
            items->pdata[kept++] = finding;
    }
    g_ptr_array_set_size(items, (int)kept);
}

static Finding *find_at(GHashTable *places, const char *const *rules, Span span) {
    Finding *found = NULL;
    for (; rules && *rules && !found; rules++) {
        g_autofree char *place = finding_place(*rules, span);
        found = g_hash_table_lookup(places, place);
    }
    return found;
}

// The finding that names the cause of this one, which another launch or file may have shown.
static Finding *find_explanation(GHashTable *places, const Finding *finding) {
    const Rule *rule = rule_registry[rule_index(finding->rule)].rule;
    Finding *found = finding->effect_of ? g_hash_table_lookup(places, finding->effect_of) : NULL;
    found = found ? found : find_at(places, rule->yields_to, finding->span);
    found = found ? found : find_at(places, rule->overlaps, finding->span);
    // A fault that was moved to a caller is the kernel's own if its file shows it without that
    // caller.
    const Note *origin = finding->notes;
    if (!found && origin && origin->is_origin)
        found = find_at(places, RULE_NAMES(finding->rule), origin->span);
    return found;
}

// One cause tends to be behind all that went unchecked in a file.
static char *cause_key(const Finding *finding) {
    const char *cause = finding_is_gap(finding) ? "" : finding->cause;
    return cause ? g_strdup_printf("%s\n%s\n%s", finding->rule, finding->span.file, cause) : NULL;
}

// One fault that several of a file's calls lead to.
static char *origin_key(const Finding *finding) {
    if (!finding->notes || !finding->notes->is_origin)
        return NULL;
    g_autofree char *origin = finding_place(finding->rule, finding->notes->span);
    return g_strdup_printf("%s\n%s", origin, finding->span.file);
}

// Takes over `key`.
static void join(guint *parents, GHashTable *first_with_key, char *key, guint index) {
    void *first;
    if (!key)
        return;
    if (!g_hash_table_lookup_extended(first_with_key, key, NULL, &first)) {
        g_hash_table_insert(first_with_key, key, GUINT_TO_POINTER(index));
        return;
    }
    sets_unite(parents, GPOINTER_TO_UINT(first), index);
    g_free(key);
}

// Explanations can lead in a circle only between files that call each other; any stop will do.
static void follow_to_the_end(GHashTable *leaders, const GPtrArray *items) {
    for (guint i = 0; i < items->len; i++) {
        void *leader = items->pdata[i];
        for (guint step = 0; step < items->len && g_hash_table_lookup(leaders, leader) != leader;
             step++)
            leader = g_hash_table_lookup(leaders, leader);
        g_hash_table_insert(leaders, leader, leader);
        g_hash_table_insert(leaders, items->pdata[i], leader);
    }
}

GHashTable *grouping_leaders(const GPtrArray *items) {
    g_autoptr(GHashTable) places = index_places(items);
    g_autoptr(GHashTable) first_with_key = table_by_text();
    g_autofree guint *parents = g_new(guint, items->len);
    GHashTable *leaders = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < items->len; i++) {
        Finding *finding = items->pdata[i], *explanation = find_explanation(places, finding);
        parents[i] = i;
        if (explanation) {
            g_hash_table_insert(leaders, finding, explanation);
        } else {
            join(parents, first_with_key, finding_place(finding->rule, finding->span), i);
            join(parents, first_with_key, cause_key(finding), i);
            join(parents, first_with_key, origin_key(finding), i);
        }
    }
    for (guint i = 0; i < items->len; i++)
        if (!g_hash_table_contains(leaders, items->pdata[i]))
            g_hash_table_insert(leaders, items->pdata[i], items->pdata[set_root(parents, i)]);
    follow_to_the_end(leaders, items);
    return leaders;
}

int grouping_compare(const void *first, const void *second) {
    const Finding *a = *(Finding *const *)first;
    const Finding *b = *(Finding *const *)second;
    int order = span_compare(a->span, b->span);
    return order ? order : strcmp(a->rule, b->rule);
}

static bool names_place(const Finding *finding, Span span) {
    for (const Note *note = finding->notes; note; note = note->next)
        if (span_same_start(note->span, span))
            return true;
    return span_same_start(finding->span, span);
}

static void note_member(Findings *findings, Finding *leader, const Finding *member) {
    if (leader->span.file == member->span.file && g_str_equal(leader->rule, member->rule) &&
        !names_place(leader, member->span))
        finding_add_note(findings, leader, member->span,
                         g_str_equal(leader->message, member->message)
                             ? "also here"
                             : arena_printf(findings->arena, "also here: %s", member->message))
            ->is_repeat = true;
}

void grouping_fold(Findings *findings) {
    GPtrArray *items = findings->items;
    g_autoptr(GHashTable) leaders = grouping_leaders(items);
    g_ptr_array_sort(items, grouping_compare);
    guint kept = 0;
    for (guint i = 0; i < items->len; i++) {
        Finding *finding = items->pdata[i], *leader = g_hash_table_lookup(leaders, finding);
        if (leader == finding)
            items->pdata[kept++] = finding;
        else
            note_member(findings, leader, finding);
    }
    g_ptr_array_set_size(items, (int)kept);
}
