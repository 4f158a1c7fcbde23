// Chooses the pairs of accesses that are worth deciding.
#include "lint/analysis/kernel/all_sizes.h"
#include "lint/analysis/kernel/race_copies.h"
#include "lint/analysis/kernel/race_families.h"
#include "lint/analysis/kernel/race_sinks.h"

enum { MOST_PAIRS = 200000, MOST_SOLVER_STEPS = 4000000, MOST_RACES_ON_OBJECT = 32 };
enum { MOST_REWRITES = 20000000 };

typedef struct {
    Pairing pairing;
    KernelRun *run;
    GPtrArray *conflicts;
    const Access *last_atomic;
    guint first_conflict; // of the object that is being searched
    int pairs;
    int64_t step_limit, rewrite_limit;
} RaceSearch;

static bool is_known(const RaceSearch *search, const Access *write, const Access *other,
                     bool must_be_certain) {
    for (guint i = search->first_conflict; i < search->conflicts->len; i++) {
        const Conflict *known = search->conflicts->pdata[i];
        if ((known->is_certain || !must_be_certain) &&
            have_same_place(known->first.access, write) &&
            have_same_place(known->second.access, other))
            return true;
    }
    return false;
}

static Verdict try_pair(RaceSearch *search, const Access *a, const Access *b) {
    bool is_swapped = a->kind == ACCESS_READ || (b->kind == ACCESS_WRITE &&
                                                 (a->kind == ACCESS_ATOMIC || b->order > a->order));
    const Access *write = is_swapped ? b : a, *other = is_swapped ? a : b;
    if (is_known(search, write, other, true))
        return FAULTY;
    Conflict conflict;
    Verdict verdict =
        pair_judge(&search->pairing, write, other,
                   search->last_atomic && other->order > search->last_atomic->order, &conflict);
    if (!conflict.first.access)
        return verdict;
    if (write == other && is_sink(search->run, write))
        return PRESUMED_UNUSED_VALUE;
    if (conflict.is_certain || !is_known(search, write, other, false))
        g_ptr_array_add(search->conflicts,
                        arena_copy(search->run->arena, &conflict, sizeof conflict));
    if (verdict == FAULTY) {
        access_settle(a, QUESTION_RACES, FAULTY);
        access_settle(b, QUESTION_RACES, FAULTY);
    }
    return verdict;
}

static bool is_out_of_budget(RaceSearch *search) {
    search->run->is_cut_short |= search->pairs++ > MOST_PAIRS ||
                                 search->pairing.analysis->solver->steps > search->step_limit ||
                                 search->pairing.terms->rewrites > search->rewrite_limit;
    return search->run->is_cut_short;
}

static bool are_apart_in_time(const Access *a, const Access *b, Scope scope) {
    const Term *left = a->phase[scope], *right = b->phase[scope];
    return !((left->traits | right->traits) & TRAIT_GUESS) &&
           (left->high < right->low || right->high < left->low);
}

static Verdict try_members(RaceSearch *search, const Family *a, const Family *b, bool is_loaded) {
    bool are_many = a->members->len * b->members->len > 2;
    bool is_one_phase =
        a->hull.phase[search->pairing.scope] == b->hull.phase[search->pairing.scope];
    Verdict worst = PROVED, ground;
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
            if (is_out_of_budget(search))
                return UNKNOWN_BUDGET;
            worst = verdict_worse(worst, try_pair(search, left, right));
            if (worst == FAULTY)
                return worst;
            if (are_many && (is_loaded || !is_one_phase ||
                             !pair_may_overlap(&search->pairing, left, right, &ground)))
                g_hash_table_add(apart, key);
        }
    }
    return worst;
}

// Two copies that are both late also meet where the second starts.
static bool may_conflict(const RaceSearch *search, const Access *a, const Access *b) {
    const Ordering *x = &a->ordering, *y = &b->ordering;
    if (search->pairing.is_one_thread)
        return x->is_copy && !x->is_late && b->kind == ACCESS_READ;
    if (x->is_atomic && y->is_atomic && MIN(x->scope, y->scope) >= search->pairing.scope)
        return false;
    return !(x->is_late && y->is_late) && !are_apart_in_time(a, b, search->pairing.scope);
}

// Whether only the lanes of one warp share the bytes, and those have a barrier between them.
static bool are_apart_in_warp(const RaceSearch *search, const Family *a, const Family *b) {
    if (search->pairing.scope != SCOPE_BLOCK || search->pairing.is_one_thread || !a->likeness ||
        !are_apart_in_time(&a->hull, &b->hull, SCOPE_WARP))
        return false;
    return pair_stays_in_warp(&search->pairing, &a->likeness->hull, &b->likeness->hull);
}

// `apart` has the answers so far for `a`'s clan, by the other's.
static bool are_clans_apart(const RaceSearch *search, const Family *a, const Family *b,
                            GHashTable *apart) {
    if (!a->clan || !b->clan)
        return false;
    void *answer;
    if (!g_hash_table_lookup_extended(apart, b->clan, NULL, &answer)) {
        Verdict ground;
        answer = GINT_TO_POINTER(
            !pair_may_overlap(&search->pairing, &a->clan->hull, &b->clan->hull, &ground) &&
            ground == PROVED);
        g_hash_table_insert(apart, (void *)b->clan, answer);
    }
    return answer;
}

static Verdict try_families(RaceSearch *search, const Family *a, const Family *b) {
    if (!may_conflict(search, &a->hull, &b->hull) || families_interleave(a, b) ||
        are_apart_in_warp(search, a, b))
        return PROVED;
    // Two pointers that alias only by the choice of unseen code are presumed not to.
    if (a->hull.chosen != b->hull.chosen &&
        ((a->hull.chosen->traits | b->hull.chosen->traits) & (TRAIT_OPAQUE | TRAIT_GUESS)))
        return PRESUMED_FRIENDLY_NUMBERS;
    if (is_out_of_budget(search))
        return UNKNOWN_BUDGET;
    Need timing = pair_timing(&search->pairing, &a->hull, &b->hull);
    bool is_loaded = (a->shape->traits | b->shape->traits) & TRAIT_DATA;
    bool are_many = a->members->len * b->members->len > 2;
    Verdict ground = timing.otherwise;
    if (term_is_false(timing.condition) && (are_many || ground == PROVED))
        return ground;
    if (are_many && !is_loaded && !pair_may_overlap(&search->pairing, &a->hull, &b->hull, &ground))
        return ground;
    return try_members(search, a, b, is_loaded);
}

static void settle_all(const GPtrArray *accesses, Verdict verdict) {
    for (guint i = 0; i < accesses->len; i++)
        access_settle(accesses->pdata[i], QUESTION_RACES, verdict);
}

// Passing one buffer twice is right for a single block, and a grid that is not known may be one.
static bool is_aliased_in_unknown_grid(const RaceSearch *search, const Object *object) {
    const KernelRun *run = search->run;
    int count = 0;
    for (guint i = 0; i < run->pointers->len; i++)
        count += ((const Pointer *)run->pointers->pdata[i])->object == object;
    return count > 1 && run->is_grid_assumed && search->pairing.scope == SCOPE_GRID;
}

// Returns what holds for every access to the object.
static Verdict search_object(RaceSearch *search, const GPtrArray *accesses) {
    search->last_atomic = NULL;
    bool is_written = false;
    for (guint i = 0; i < accesses->len; i++) {
        const Access *access = accesses->pdata[i];
        is_written |= access->kind != ACCESS_READ;
        if (access->kind == ACCESS_ATOMIC)
            search->last_atomic = access;
    }
    if (!is_written)
        return PROVED;
    if (is_aliased_in_unknown_grid(search, ((const Access *)accesses->pdata[0])->object))
        return PRESUMED_USUAL_SHAPE;
    const GPtrArray *families = families_of(search->pairing.terms, search->run->arena, accesses);
    g_autoptr(GHashTable) apart = g_hash_table_new(NULL, NULL);
    const Family *clan = NULL;
    for (guint i = 0; i < families->len; i++) {
        Family *writer = families->pdata[i];
        if (writer->hull.kind != ACCESS_READ && writer->clan && writer->clan != clan) {
            clan = writer->clan;
            g_hash_table_remove_all(apart);
        }
        for (guint j = 0; j < families->len && writer->hull.kind != ACCESS_READ; j++) {
            Family *other = families->pdata[j];
            if ((other->hull.kind != ACCESS_READ && j > i) ||
                are_clans_apart(search, writer, other, apart))
                continue;
            Verdict verdict = try_families(search, writer, other);
            if (verdict == UNKNOWN_BUDGET)
                return verdict;
            if (search->conflicts->len - search->first_conflict >= MOST_RACES_ON_OBJECT)
                return UNKNOWN_AFTER_FAULT;
            verdict = verdict == FAULTY ? UNKNOWN_AFTER_FAULT : verdict;
            writer->verdict = verdict_worse(writer->verdict, verdict);
            other->verdict = verdict_worse(other->verdict, verdict);
        }
    }
    for (guint i = 0; i < families->len; i++) {
        const Family *family = families->pdata[i];
        settle_all(family->members, family->verdict);
    }
    return PROVED;
}

// A pointer that the kernel came by in ways not followed may be to any kind of memory.
static bool is_of_unknown_kind(const KernelRun *run, const Object *object) {
    return (object->base->traits & TRAIT_GUESS) &&
           !(run->host && g_ptr_array_find(run->launch->reachable, object, NULL));
}

enum { TO_UNSEEN_CODE = 1, TO_SCHEDULE = 2 };

// The accesses of each object that two threads can share at this scope, in lists. `escaped` gets
// the objects that have other accesses too, with whom those are left to.
static GPtrArray *group_by_object(const KernelRun *run, const GPtrArray *accesses, Scope scope,
                                  GHashTable *escaped) {
    GPtrArray *groups = arena_list(run->arena);
    GHashTable *by_object = arena_table(run->arena);
    for (guint i = 0; i < accesses->len; i++) {
        Access *access = accesses->pdata[i];
        Space space = access->object->space;
        if (space == SPACE_THREAD || (space == SPACE_SHARED && scope == SCOPE_GRID))
            continue;
        if (access->kind == ACCESS_ESCAPE || access->ordering.is_scheduled) {
            unsigned reasons = GPOINTER_TO_UINT(g_hash_table_lookup(escaped, access->object));
            reasons |= access->ordering.is_scheduled ? TO_SCHEDULE : TO_UNSEEN_CODE;
            g_hash_table_insert(escaped, access->object, GUINT_TO_POINTER(reasons));
            access_settle(access, QUESTION_RACES, access->by_schedule);
            continue;
        }
        GPtrArray *group = g_hash_table_lookup(by_object, access->object);
        if (!group) {
            group = arena_list(run->arena);
            g_hash_table_insert(by_object, access->object, group);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group, access);
    }
    return groups;
}

// Whether something other than this launch's own loads, stores and barriers has a say in the
// object.
static bool is_beyond_barriers(const KernelRun *run, const Object *object) {
    return object->space == SPACE_SHARED
               ? run->ordering.has_split_barrier
               : run_may_start_early(run) || run->ordering.has_cluster_scope;
}

static void judge_object(RaceSearch *search, const GPtrArray *accesses, unsigned escapes) {
    const KernelRun *run = search->run;
    const Object *object = ((const Access *)accesses->pdata[0])->object;
    search->first_conflict = search->conflicts->len;
    Verdict verdict = object->space == SPACE_HOST              ? UNKNOWN_AFTER_FAULT
                      : is_of_unknown_kind(run, object)        ? UNKNOWN_ARITHMETIC
                      : term_is_false(search->pairing.are_two) ? PROVED
                                                               : search_object(search, accesses);
    if (run->ordering.has_copies && search->pairing.scope == SCOPE_BLOCK &&
        object->space == SPACE_SHARED) {
        Pairing pairing = search->pairing;
        search->pairing = pairing_of_one_thread(&pairing);
        verdict = verdict_worse(verdict, search_object(search, accesses));
        search->pairing = pairing;
    }
    if ((escapes & TO_UNSEEN_CODE) ||
        (object->space != SPACE_SHARED && run_lacks_grid_barrier(run)))
        verdict = verdict_worse(verdict, UNKNOWN_NOT_MODELLED);
    for (guint i = 0; (escapes || is_beyond_barriers(run, object)) && i < accesses->len; i++) {
        const Access *access = accesses->pdata[i];
        access_settle(access, QUESTION_RACES, access->by_schedule);
    }
    if (!are_race_free_at_all_sizes(run->launch, accesses))
        verdict =
            verdict_worse(verdict, run->spill && object->space != SPACE_SHARED ? UNKNOWN_AFTER_FAULT
                                                                               : run_scope(run));
    settle_all(accesses, verdict);
}

const GPtrArray *run_conflicts(Analysis *analysis, KernelRun *run, Scope scope,
                               bool with_uncertain) {
    if (run->conflicts[scope])
        return run->conflicts[scope];
    g_autoptr(GPtrArray) all = g_ptr_array_copy(run->accesses, NULL, NULL);
    if (scope == SCOPE_BLOCK)
        add_late_copies(analysis, run, all);
    RaceSearch search = {.pairing = pairing_new(analysis, run, scope, with_uncertain),
                         .run = run,
                         .conflicts = arena_list(run->arena),
                         .rewrite_limit = analysis->terms->rewrites + MOST_REWRITES,
                         .step_limit = analysis->solver->steps + MOST_SOLVER_STEPS};
    GHashTable *escaped = arena_table(run->arena);
    const GPtrArray *groups = group_by_object(run, all, scope, escaped);
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *accesses = groups->pdata[i];
        judge_object(&search, accesses,
                     GPOINTER_TO_UINT(g_hash_table_lookup(
                         escaped, ((const Access *)accesses->pdata[0])->object)));
    }
    for (guint i = run->accesses->len; i < all->len; i++) {
        const Access *late = all->pdata[i];
        access_settle(late->ordering.original, QUESTION_RACES, late->verdicts[QUESTION_RACES]);
    }
    return run->conflicts[scope] = search.conflicts;
}
