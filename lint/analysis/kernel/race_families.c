#include "lint/analysis/kernel/race_families.h"

#include <string.h>

enum { FEW_FAMILIES = 32 };

static guint hash_family(const void *key) {
    const Family *family = key;
    return family->shape->hash ^ family->hull.guard->hash * 3 ^
           family->hull.phase[SCOPE_BLOCK]->hash * 5 ^ family->hull.kind;
}

static gboolean same_family(const void *left, const void *right) {
    const Family *x = left, *y = right;
    const Access *a = &x->hull, *b = &y->hull;
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        if (a->phase[scope] != b->phase[scope])
            return FALSE;
    return x->shape == y->shape && a->kind == b->kind && a->guard == b->guard &&
           a->presumed == b->presumed && a->ordering.epoch == b->ordering.epoch &&
           a->ordering.is_atomic == b->ordering.is_atomic &&
           a->ordering.scope == b->ordering.scope && a->ordering.is_copy == b->ordering.is_copy &&
           a->ordering.is_late == b->ordering.is_late &&
           a->ordering.follows_split_barrier == b->ordering.follows_split_barrier &&
           memcmp(&a->ordering.progress, &b->ordering.progress, sizeof(Progress)) == 0;
}

// The term with its counters numbered in the order that they come.
static Term *renumbered(Terms *terms, Term *term, GHashTable *stand_ins) {
    g_autoptr(GPtrArray) counters = term_symbols(terms, term, TRAIT_COUNTER);
    g_autoptr(Substitution) rename = substitution_new(terms);
    for (guint i = 0; i < MIN(counters->len, UINT8_MAX); i++) {
        Term *counter = counters->pdata[i];
        Term *key = term_constant(terms, counter->high * UINT8_MAX + i);
        if (!g_hash_table_contains(stand_ins, key))
            g_hash_table_insert(stand_ins, key,
                                term_variable(terms, TRAIT_COUNTER, 0, counter->high, NULL));
        substitution_bind(rename, counter, g_hash_table_lookup(stand_ins, key));
    }
    return substitute(rename, term);
}

// Each copy of an unrolled loop's body has counters of its own for the loops within.
static void find_likenesses(Terms *terms, Arena *arena, const GPtrArray *families) {
    GHashTable *stand_ins = arena_table(arena), *firsts = arena_table(arena);
    const Symbol *tuple = symbol_new(terms, 0, 0, 1, NULL);
    for (guint i = 0; i < families->len; i++) {
        Family *family = families->pdata[i];
        const Access *hull = &family->hull;
        Term *parts[] = {hull->offset, term_conjuncts_without(terms, hull->guard, TRAITS_UNCERTAIN),
                         term_constant(terms, hull->size)};
        Term *key =
            renumbered(terms, term_apply(terms, tuple, parts, G_N_ELEMENTS(parts)), stand_ins);
        if (!g_hash_table_contains(firsts, key))
            g_hash_table_insert(firsts, key, family);
        family->likeness = g_hash_table_lookup(firsts, key);
    }
}

static void widen_hull(Terms *terms, Family *family, const Access *access) {
    int64_t start = term_offset(access->offset), low = MIN(start, term_offset(family->hull.offset));
    family->hull.size =
        MAX(start + access->size, term_offset(family->hull.offset) + family->hull.size) - low;
    family->hull.offset = term_plus(terms, family->shape, low);
}

static Term *shared_conjuncts(Terms *terms, Term *a, Term *b) {
    Term *shared = terms->one;
    for (int i = 0; i < term_conjunct_count(a); i++)
        if (term_has_conjunct(b, term_conjunct(a, i)))
            shared = term_and(terms, shared, term_conjunct(a, i));
    return shared;
}

static void close_clan(Terms *terms, Family *clan) {
    clan->hull.guard = ((const Family *)clan->members->pdata[0])->hull.guard;
    for (guint i = 0; i < clan->members->len; i++) {
        Family *family = clan->members->pdata[i];
        widen_hull(terms, clan, &family->hull);
        clan->hull.guard = shared_conjuncts(terms, clan->hull.guard, family->hull.guard);
        family->clan = clan;
    }
}

static void find_clans(Terms *terms, Arena *arena, const GPtrArray *families) {
    g_autoptr(GHashTable) known = g_hash_table_new(hash_family, same_family);
    g_autoptr(GPtrArray) clans = g_ptr_array_new();
    for (guint i = 0; i < families->len; i++) {
        Family key = *(const Family *)families->pdata[i];
        key.hull.guard = terms->one;
        Family *clan = g_hash_table_lookup(known, &key);
        if (!clan) {
            clan = arena_copy(arena, &key, sizeof key);
            clan->members = arena_list(arena);
            g_hash_table_add(known, clan);
            g_ptr_array_add(clans, clan);
        }
        g_ptr_array_add(clan->members, families->pdata[i]);
    }
    for (guint i = 0; i < clans->len; i++) {
        Family *clan = clans->pdata[i];
        if (clan->members->len > FEW_FAMILIES && !(clan->shape->traits & TRAIT_DATA))
            close_clan(terms, clan);
    }
}

GPtrArray *families_of(Terms *terms, Arena *arena, const GPtrArray *accesses) {
    GPtrArray *families = arena_list(arena);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_family, same_family);
    for (guint i = 0; i < accesses->len; i++) {
        Access *access = accesses->pdata[i];
        int64_t start = term_offset(access->offset);
        Family key = {*access, term_plus(terms, access->offset, -start), .verdict = PROVED};
        Family *family = g_hash_table_lookup(known, &key);
        if (!family) {
            family = arena_copy(arena, &key, sizeof key);
            family->members = arena_list(arena);
            g_hash_table_add(known, family);
            g_ptr_array_add(families, family);
        }
        widen_hull(terms, family, access);
        g_ptr_array_add(family->members, access);
    }
    if (families->len > FEW_FAMILIES) {
        find_likenesses(terms, arena, families);
        find_clans(terms, arena, families);
    }
    return families;
}

bool families_interleave(const Family *a, const Family *b) {
    int64_t period = integer_gcd(term_common_factor(a->shape), term_common_factor(b->shape));
    if (period <= 0 || ((a->shape->traits | b->shape->traits) & TRAIT_ADDRESS))
        return false;
    int64_t gap = term_offset(b->hull.offset) - term_offset(a->hull.offset);
    gap -= integer_floor_div(gap, period) * period;
    return gap >= a->hull.size && gap + b->hull.size <= period;
}
