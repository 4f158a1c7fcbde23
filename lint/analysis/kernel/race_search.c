// Chooses the pairs of accesses that are worth deciding.
#include "lint/analysis/kernel/race_pair.h"

enum { MOST_PAIRS = 200000, MOST_SOLVER_STEPS = 4000000, MOST_RACES_ON_OBJECT = 32 };

// Accesses that differ only by a constant in their offset, as an unrolled loop makes them.
typedef struct {
    Access hull; // covers them all
    Term *shape; // the offset less its constant
    GPtrArray *members;
} Family;

typedef struct {
    Pairing pairing;
    KernelRun *run;
    GPtrArray *conflicts;
    const Access *last_atomic;
    guint first_conflict; // of the object that is being searched
    int pairs;
    int64_t step_limit;
} Search;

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
           a->presumed == b->presumed && a->follows_ticket == b->follows_ticket;
}

static GPtrArray *families_of(const Search *search, const GPtrArray *accesses) {
    Terms *terms = search->pairing.terms;
    Arena *arena = search->run->arena;
    GPtrArray *families = arena_list(arena);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_family, same_family);
    for (guint i = 0; i < accesses->len; i++) {
        Access *access = accesses->pdata[i];
        int64_t start = term_offset(access->offset);
        Family key = {*access, term_plus(terms, access->offset, -start), NULL};
        Family *family = g_hash_table_lookup(known, &key);
        if (!family) {
            family = arena_copy(arena, &key, sizeof key);
            family->members = arena_list(arena);
            g_hash_table_add(known, family);
            g_ptr_array_add(families, family);
        }
        int64_t low = MIN(start, term_offset(family->hull.offset));
        family->hull.size =
            MAX(start + access->size, term_offset(family->hull.offset) + family->hull.size) - low;
        family->hull.offset = term_plus(terms, family->shape, low);
        g_ptr_array_add(family->members, access);
    }
    return families;
}

static bool is_known(const Search *search, const Access *write, const Access *other,
                     bool must_be_certain) {
    for (guint i = search->first_conflict; i < search->conflicts->len; i++) {
        const Conflict *known = search->conflicts->pdata[i];
        if ((known->is_certain || !must_be_certain) &&
            span_same_start(known->first.access->span, write->span) &&
            span_same_start(known->second.access->span, other->span))
            return true;
    }
    return false;
}

// Returns whether the two places certainly race.
static bool try_pair(Search *search, const Access *a, const Access *b) {
    bool is_swapped = a->kind == ACCESS_READ || (b->kind == ACCESS_WRITE &&
                                                 (a->kind == ACCESS_ATOMIC || b->order > a->order));
    const Access *write = is_swapped ? b : a, *other = is_swapped ? a : b;
    if (is_known(search, write, other, true))
        return true;
    Conflict conflict;
    if (!pair_conflicts(&search->pairing, write, other,
                        search->last_atomic && other->order > search->last_atomic->order,
                        &conflict))
        return false;
    if (conflict.is_certain || !is_known(search, write, other, false))
        g_ptr_array_add(search->conflicts,
                        arena_copy(search->run->arena, &conflict, sizeof conflict));
    return conflict.is_certain;
}

static bool is_out_of_budget(Search *search) {
    search->run->is_cut_short |= search->pairs++ > MOST_PAIRS ||
                                 search->pairing.analysis->solver->steps > search->step_limit;
    return search->run->is_cut_short;
}

static bool are_apart_in_time(const Search *search, const Access *a, const Access *b) {
    const Term *left = a->phase[search->pairing.scope], *right = b->phase[search->pairing.scope];
    return left->high < right->low || right->high < left->low;
}

static bool try_families(Search *search, const Family *a, const Family *b) {
    if (a->hull.kind == b->hull.kind && a->hull.kind != ACCESS_WRITE)
        return false;
    if (are_apart_in_time(search, &a->hull, &b->hull) || a->hull.follows_ticket ||
        b->hull.follows_ticket)
        return false;
    // Two pointers that alias only by the choice of unseen code are presumed not to.
    if (a->hull.chosen != b->hull.chosen &&
        ((a->hull.chosen->traits | b->hull.chosen->traits) & (TRAIT_OPAQUE | TRAIT_GUESS)))
        return false;
    bool is_loaded = (a->shape->traits | b->shape->traits) & TRAIT_DATA;
    bool are_many = a->members->len * b->members->len > 2;
    if (is_out_of_budget(search) ||
        (are_many && !is_loaded && !pair_may_overlap(&search->pairing, &a->hull, &b->hull)))
        return search->run->is_cut_short;
    // Whether two members overlap depends only on the distance between them.
    g_autoptr(GHashTable) apart = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < a->members->len; i++) {
        for (guint j = a == b ? i : 0; j < b->members->len; j++) {
            const Access *left = a->members->pdata[i], *right = b->members->pdata[j];
            gsize distance = (gsize)(term_offset(left->offset) - term_offset(right->offset));
            void *key =
                GSIZE_TO_POINTER((distance * 256 + (gsize)left->size) * 256 + (gsize)right->size);
            if (g_hash_table_contains(apart, key))
                continue;
            if (is_out_of_budget(search) || try_pair(search, left, right))
                return true;
            if (are_many &&
                (is_loaded || !pair_may_overlap(&search->pairing, left, right) ||
                 a->hull.phase[search->pairing.scope] != b->hull.phase[search->pairing.scope]))
                g_hash_table_add(apart, key);
        }
    }
    return false;
}

// Passing one buffer twice is right for a single block, and a grid that is not known may be one.
static bool is_aliased_in_unknown_grid(const Search *search, const Object *object) {
    const KernelRun *run = search->run;
    int count = 0;
    for (guint i = 0; i < run->pointers->len; i++)
        count += ((const Pointer *)run->pointers->pdata[i])->object == object;
    return count > 1 && run->is_grid_assumed && search->pairing.scope == SCOPE_GRID;
}

static void search_object(Search *search, const GPtrArray *accesses) {
    if (is_aliased_in_unknown_grid(search, ((const Access *)accesses->pdata[0])->object))
        return;
    search->last_atomic = NULL;
    search->first_conflict = search->conflicts->len;
    int races = 0;
    for (guint i = 0; i < accesses->len; i++)
        if (((const Access *)accesses->pdata[i])->kind == ACCESS_ATOMIC)
            search->last_atomic = accesses->pdata[i];
    const GPtrArray *families = families_of(search, accesses);
    for (guint i = 0; i < families->len; i++) {
        const Family *writer = families->pdata[i];
        for (guint j = 0; j < families->len && writer->hull.kind != ACCESS_READ; j++) {
            const Family *other = families->pdata[j];
            if ((other->hull.kind == ACCESS_READ || j <= i) &&
                try_families(search, writer, other) &&
                (++races == MOST_RACES_ON_OBJECT || search->run->is_cut_short))
                return;
        }
    }
}

// A pointer that the kernel came by in ways not followed may be to any kind of memory.
static bool is_of_unknown_kind(const KernelRun *run, const Object *object) {
    return (object->base->traits & TRAIT_GUESS) &&
           !(run->host && g_ptr_array_find(run->launch->reachable, object, NULL));
}

const GPtrArray *run_conflicts(Analysis *analysis, KernelRun *run, Scope scope,
                               bool with_uncertain) {
    if (run->conflicts[scope])
        return run->conflicts[scope];
    Search search = {.pairing = pairing_new(analysis, run, scope, with_uncertain),
                     .run = run,
                     .conflicts = arena_list(run->arena),
                     .step_limit = analysis->solver->steps + MOST_SOLVER_STEPS};
    GPtrArray *groups = arena_list(run->arena);
    GHashTable *by_object = arena_table(run->arena);
    for (guint i = 0; i < run->accesses->len && !term_is_false(search.pairing.are_two); i++) {
        Access *access = run->accesses->pdata[i];
        Space space = access->object->space;
        if (is_of_unknown_kind(run, access->object) || access->kind == ACCESS_ESCAPE ||
            space == SPACE_THREAD || space == SPACE_HOST ||
            (space == SPACE_SHARED && scope == SCOPE_GRID))
            continue;
        GPtrArray *group = g_hash_table_lookup(by_object, access->object);
        if (!group) {
            group = arena_list(run->arena);
            g_hash_table_insert(by_object, access->object, group);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group, access);
    }
    for (guint i = 0; i < groups->len; i++)
        search_object(&search, groups->pdata[i]);
    return run->conflicts[scope] = search.conflicts;
}
