#include "lint/analysis/host/timeline.h"

#include "lint/analysis/kernel/witness.h"
#include "lint/base/union_find.h"

static Memo possible_memo; // a path, to itself if it can be taken

enum {
    SAMPLE_SIZE = 1004,
    MOST_SAMPLED_SIZES = 4,
    NUMBER_TRAITS = TRAITS_FREE | TRAIT_OPAQUE | TRAIT_GUESS
};

// Sets of the conjuncts that share unknowns, directly or through others.
static guint *group_by_unknowns(Terms *terms, Term *condition) {
    guint count = (guint)term_conjunct_count(condition), *groups = g_new0(guint, count + 1);
    g_autoptr(GHashTable) users = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++) {
        groups[i] = i;
        g_autoptr(GPtrArray) symbols =
            term_symbols(terms, term_conjunct(condition, (int)i), TRAITS_ANY);
        for (guint j = 0; j < symbols->len; j++) {
            const guint *user = g_hash_table_lookup(users, symbols->pdata[j]);
            if (user)
                sets_unite(groups, i, (guint)(user - groups));
            g_hash_table_insert(users, symbols->pdata[j], &groups[i]);
        }
    }
    return groups;
}

// A long path is many small problems. A test that stands alone is taken to go either way.
static bool are_parts_possible(Analysis *analysis, Term *condition) {
    int count = term_conjunct_count(condition);
    g_autofree guint *groups = group_by_unknowns(analysis->terms, condition);
    g_autofree Term **members = g_new(Term *, count + 1);
    for (int first = 0; first < count; first++) {
        int size = 0;
        for (int i = first; i < count && groups[first] == (guint)first; i++)
            if (set_root(groups, (guint)i) == (guint)first)
                members[size++] = term_conjunct(condition, i);
        Answer answer = size ? solver_check(analysis->solver, members, size, NULL) : ANSWER_YES;
        if (answer == ANSWER_NO || (answer == ANSWER_UNKNOWN && size > 1))
            return false;
    }
    return true;
}

static bool is_possible(Analysis *analysis, Term *condition) {
    void *known = NULL;
    if (!g_hash_table_lookup_extended(analysis_memo(analysis, &possible_memo), condition, NULL,
                                      &known)) {
        known = are_parts_possible(analysis, condition) ? condition : NULL;
        g_hash_table_insert(analysis_memo(analysis, &possible_memo), condition, known);
    }
    return known;
}

// A caller's flag may be set either way, unless the path tests another that may be tied to it.
static bool tests_flag(Term *path) {
    for (int i = 0; i < term_conjunct_count(path); i++)
        if (term_conjunct(path, i)->kind != TERM_AT_MOST_ZERO)
            return true;
    return false;
}

static bool uses_optional_memory(const Event *event) {
    const Object *objects[] = {event->pointer.object,
                               event->transfer ? event->transfer->to.object : NULL,
                               event->transfer ? event->transfer->from.object : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++)
        if (objects[i] && objects[i]->is_optional)
            return true;
    for (guint i = 0; event->launch && event->launch->uses && i < event->launch->uses->len; i++) {
        const Object *object = ((const Use *)event->launch->uses->pdata[i])->object;
        if (object->is_optional && object->space == SPACE_HOST)
            return true;
    }
    return false;
}

// One unknown flag chose the memory, and another leads here: they may well be the same.
static bool may_be_tied_to_pointer(Terms *terms, const Event *event) {
    if (uses_optional_memory(event))
        return tests_flag(event->path);
    if (!event->pointing || !(event->pointing->traits & TRAITS_UNCERTAIN))
        return false;
    Term *rest = terms->one;
    for (int i = 0; i < term_conjunct_count(event->path); i++)
        if (!term_has_conjunct(event->pointing, term_conjunct(event->path, i)))
            rest = term_and(terms, rest, term_conjunct(event->path, i));
    return tests_flag(rest);
}

bool event_can_happen(Analysis *analysis, const Event *event) {
    // A test that was not followed may well rule the path out.
    g_autoptr(GPtrArray) guesses = term_symbols(analysis->terms, event->path, TRAIT_GUESS);
    for (guint i = 0; i < guesses->len; i++)
        if (((const Term *)guesses->pdata[i])->count == 0)
            return !presume(analysis, PRESUMED_UNKNOWN_TEST, event->span);
    if (may_be_tied_to_pointer(analysis->terms, event))
        return !presume(analysis, PRESUMED_UNKNOWN_TEST, event->span);
    return is_possible(analysis, event->path);
}

bool event_admits(Analysis *analysis, const Event *event, Term *condition) {
    Terms *terms = analysis->terms;
    if (uses_optional_memory(event) && tests_flag(event->path))
        return !presume(analysis, PRESUMED_UNKNOWN_TEST, event->span);
    for (int i = 0; i < term_conjunct_count(condition); i++) {
        Term *part = term_conjunct(condition, i);
        bool is_unknown = part->traits & (TRAIT_OPAQUE | TRAIT_GUESS |
                                          (tests_flag(event->path) ? TRAIT_PARAMETER : 0));
        if (is_unknown && !term_has_conjunct(event->path, part) &&
            SOLVE(analysis->solver, NULL, term_not(terms, part), event->path) != ANSWER_NO)
            return !presume(analysis, PRESUMED_UNKNOWN_TEST, event->span);
    }
    return is_possible(analysis, term_and(terms, condition, event->path));
}

Term *launch_points_to(const Launch *launch, const Object *object, const Access *access) {
    Term *condition = g_hash_table_lookup(launch->conditions, object);
    return condition ? condition : access->chosen;
}

static Term *sample(Analysis *analysis, Term *term, const GPtrArray *sizes, int slope) {
    Valuation values = valuation_sloped(analysis->terms, sizes, SAMPLE_SIZE, slope);
    return valuation_apply(&values, term);
}

Term *with_sample_sizes(Analysis *analysis, Term *term) {
    term = with_real_pitches(analysis, NULL, term);
    g_autoptr(GPtrArray) sizes = term_symbols(analysis->terms, term, NUMBER_TRAITS);
    return sample(analysis, term, sizes, 0);
}

// The test of a branch in which the host has worked out both sizes; NULL if there is none.
static Term *shared_branch(Terms *terms, Term *a, Term *b) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, b, NUMBER_TRAITS);
    for (guint i = 0; i < pieces->len; i++) {
        Term *test = ((Term *)pieces->pdata[i])->kind == TERM_CHOICE
                         ? ((Term *)pieces->pdata[i])->args[0]
                         : NULL;
        if (test && !(test->traits & TRAIT_GUESS) && term_contains(terms, a, test))
            return test;
    }
    return NULL;
}

bool size_exceeds(Analysis *analysis, Term *a, Term *b, Term *path, bool may_have_more) {
    enum { DEEPEST_SPLIT = 12 };
    Terms *terms = analysis->terms;
    Term *test = b->depth < DEEPEST_SPLIT ? shared_branch(terms, a, b) : NULL;
    for (int arm = 0; test && arm < 2; arm++) {
        Term *taken = term_constant(terms, arm), *own = term_replace(terms, b, test, taken);
        if (own != b &&
            SOLVE(analysis->solver, NULL, arm ? test : term_not(terms, test), path) != ANSWER_NO &&
            size_exceeds(analysis, term_replace(terms, a, test, taken), own, path, may_have_more))
            return true;
    }
    a = with_real_pitches(analysis, NULL, a);
    b = with_real_pitches(analysis, NULL, b);
    Term *excess = term_sub(terms, a, b);
    if (term_is_constant(excess))
        return excess->value > 0;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, a, NUMBER_TRAITS);
    g_autoptr(GPtrArray) others = term_symbols(terms, b, NUMBER_TRAITS);
    for (guint i = 0; i < others->len; i++)
        if (!g_ptr_array_find(sizes, others->pdata[i], NULL))
            return false;
    // So many unknowns are likely tied to each other in ways that samples do not respect.
    if (sizes->len > MOST_SAMPLED_SIZES || (sizes->len > others->len && !may_have_more))
        return false;
    for (int slope = -1; slope <= 1; slope++)
        if (sample(analysis, excess, sizes, slope)->low <= 0)
            return false;
    return SOLVE(analysis->solver, NULL, term_le(terms, excess, terms->zero), path) == ANSWER_NO ||
           !term_is_false(sample(analysis, path, sizes, 0)) ||
           SOLVE(analysis->solver, NULL, term_lt(terms, terms->zero, excess), path) == ANSWER_YES;
}

static void add_region(GArray *regions, Region region) {
    if (region.pointer.object && (region.reads || region.writes))
        g_array_append_val(regions, region);
}

GArray *event_regions(Analysis *analysis, const Event *event) {
    GArray *regions = g_array_new(FALSE, FALSE, sizeof(Region));
    const Transfer *transfer = event->transfer;
    if (transfer) {
        add_region(regions, (Region){transfer->from, transfer->bytes, .reads = true});
        add_region(regions, (Region){transfer->to, transfer->bytes, .writes = true});
    }
    for (int i = 0; i < event->region_count; i++)
        add_region(regions, event->regions[i]);
    for (guint i = 0; event->launch && i < event->launch->uses->len; i++) {
        const Use *use = event->launch->uses->pdata[i];
        add_region(regions, (Region){{use->object, analysis->terms->zero, NULL},
                                     NULL,
                                     use->read != NULL,
                                     use->write != NULL});
    }
    return regions;
}

bool depends_on_sizes_alone(const Launch *launch, Term *guard) {
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        const Term *test = term_conjunct(guard, i);
        unsigned unknowns = test->traits & TRAITS_UNCERTAIN;
        bool is_bound = test->kind == TERM_AT_MOST_ZERO && !(unknowns & ~TRAITS_FREE);
        if (unknowns && !is_bound && !term_has_conjunct(launch->path, test))
            return false;
    }
    return true;
}
