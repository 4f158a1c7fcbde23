#include "lint/analysis/kernel/all_sizes.h"

#include "lint/analysis/kernel/footprint.h"
#include "lint/base/span_pair.h"
#include "lint/solve/polynomial.h"

enum { MOST_SOLVER_STEPS = 30000 };

Term *facts_at_access(Terms *terms, const KernelRun *run, const Access *access) {
    Term *facts = term_conjuncts_without(terms, access->guard,
                                         TRAIT_REAL | (TRAIT_DATA & ~access->offset->traits));
    Term *path = substitute(run->sizes, run->launch->path);
    facts = term_and(terms, facts, within_grid(terms, run));
    for (int i = 0; i < term_conjunct_count(path); i++) {
        Term *test = term_conjunct(path, i);
        if (test->count == 1 && !(test->traits & ~TRAITS_FREE))
            facts = term_and(terms, facts, test);
    }
    return facts;
}

static bool ends_within(Solver *solver, Term *offset, int64_t bytes, Term *size, Term *facts) {
    Terms *terms = solver->terms;
    return offset && SOLVE(solver, NULL, term_lt(terms, size, term_plus(terms, offset, bytes)),
                           facts) == ANSWER_NO;
}

static void add_demand(Arena *arena, GPtrArray *demands, Demand demand, Terms *terms) {
    for (guint i = 0; i < demands->len; i++) {
        Demand *known = demands->pdata[i];
        const Term *more = term_sub(terms, demand.most, known->most);
        if (known->object == demand.object && term_is_constant(more)) {
            *known = more->value > 0 ? demand : *known;
            return;
        }
    }
    g_ptr_array_add(demands, arena_copy(arena, &demand, sizeof demand));
}

// What callers must provide is stated for sizes and strides that are not negative.
static void add_demands(Analysis *analysis, const Access *access, Term *facts, Launch *launch) {
    Terms *terms = analysis->terms;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, access->offset, TRAITS_FREE);
    for (guint i = 0; i < sizes->len; i++)
        facts = term_and(terms, facts, term_le(terms, terms->zero, sizes->pdata[i]));
    Term *last = access->object->size
                     ? NULL
                     : polynomial_upper_bound(analysis->solver, access->offset, facts);
    if (last)
        add_demand(analysis->arena, launch->demands,
                   (Demand){access->object, term_plus(terms, last, access->size), access->span},
                   terms);
}

static bool conclude(Analysis *analysis, const KernelRun *run, const Access *access,
                     Launch *launch) {
    Solver *solver = analysis->solver;
    Term *size = run_size_of(run, access->object),
         *facts = facts_at_access(analysis->terms, run, access);
    if (!access->object->variable)
        add_demands(analysis, access, facts, launch);
    if (!size ||
        (access->leaves_part && SOLVE(solver, NULL, access->leaves_part, facts) != ANSWER_NO))
        return false;
    Term *last =
        term_is_constant(size) ? NULL : polynomial_upper_bound(solver, access->offset, facts);
    return (ends_within(solver, last, access->size, size, facts) ||
            ends_within(solver, access->offset, access->size, size, facts)) &&
           polynomial_is_nonnegative(solver, access->offset, facts);
}

// a[blockIdx.x * blockDim.x + threadIdx.x], and from there on by the whole grid. Returns the size
// of the element that the access stays within, or 0.
static int64_t own_element_size(Terms *terms, const KernelRun *run, const Access *access) {
    int64_t unit = term_factor_of(access->offset, run->thread[0]);
    Term *rank = term_add_scaled(terms, run->thread[0], run->block_index[0], run->block[0]);
    Term *grid = run->open_grid[0] ? run->open_grid[0] : term_constant(terms, run->grid[0]);
    Term *rest = term_add_scaled(terms, access->offset, rank, -unit);
    g_autoptr(GPtrArray) counters = term_symbols(terms, rest, TRAIT_COUNTER);
    if (counters->len == 1)
        rest = term_add_scaled(terms, rest, term_mul(terms, counters->pdata[0], grid),
                               -unit * run->block[0]);
    for (int axis = 1; axis < 3; axis++)
        if (!term_is_constant(run->thread[axis]) || !term_is_constant(run->block_index[axis]))
            return 0;
    return term_is_constant(rest) && rest->value >= 0 && rest->value + access->size <= unit ? unit
                                                                                            : 0;
}

// A number that the accesses to one object share if no two of them can race; 0 for none.
static int64_t race_class(Terms *terms, const KernelRun *run, const Access *access, bool is_read) {
    enum { READ_ONLY = -1, ATOMIC = -2 };
    if (is_read)
        return READ_ONLY;
    if (access->kind == ACCESS_ATOMIC && access->ordering.scope == SCOPE_GRID)
        return ATOMIC;
    return access->kind == ACCESS_ESCAPE ? 0 : own_element_size(terms, run, access);
}

static GHashTable *objects_that_may_race(Terms *terms, const KernelRun *run) {
    GHashTable *written = arena_table(run->arena), *classes = arena_table(run->arena),
               *racy = arena_table(run->arena);
    for (guint i = 0; i < run->accesses->len; i++)
        if (((const Access *)run->accesses->pdata[i])->kind != ACCESS_READ)
            g_hash_table_add(written, ((const Access *)run->accesses->pdata[i])->object);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        Term *own = term_constant(
            terms, race_class(terms, run, access, !g_hash_table_contains(written, access->object)));
        const Term *known = g_hash_table_lookup(classes, access->object);
        if (own == terms->zero || (known && known != own))
            g_hash_table_add(racy, access->object);
        g_hash_table_insert(classes, access->object, own);
    }
    return racy;
}

static CoveredPlace *general_place(const Launch *launch, const Access *access) {
    return launch->general_verdicts
               ? g_hash_table_lookup(launch->general_verdicts, &(SpanPair){.place = access->span})
               : NULL;
}

void conclude_for_all_sizes(Analysis *analysis, const KernelRun *run, Launch *launch) {
    launch->general_verdicts = span_pair_table(analysis->arena);
    launch->demands = arena_list(analysis->arena);
    int64_t limit = analysis->solver->steps + MOST_SOLVER_STEPS;
    GHashTable *racy = objects_that_may_race(analysis->terms, run);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->kind == ACCESS_ESCAPE || access->object->space == SPACE_THREAD)
            continue;
        CoveredPlace *place = general_place(launch, access);
        if (!place) {
            place = ARENA_NEW(analysis->arena, CoveredPlace);
            place->span = access->span;
            g_hash_table_insert(launch->general_verdicts,
                                g_memdup2(&(SpanPair){.place = access->span}, sizeof(SpanPair)),
                                place);
        }
        bool holds[] = {[QUESTION_BOUNDS] = analysis->solver->steps <= limit &&
                                            conclude(analysis, run, access, launch),
                        [QUESTION_RACES] = !g_hash_table_contains(racy, access->object)};
        for (Question question = 0; question < QUESTION_COUNT; question++)
            if (!holds[question] || access->verdicts[question] != PROVED)
                place->verdicts[question] = PRESUMED_SAMPLED_SIZES;
    }
}

bool is_in_bounds_at_all_sizes(const Launch *launch, const Access *access) {
    const CoveredPlace *place = general_place(launch, access);
    return place && place->verdicts[QUESTION_BOUNDS] == PROVED;
}

bool are_race_free_at_all_sizes(const Launch *launch, const GPtrArray *accesses) {
    for (guint i = 0; i < accesses->len; i++) {
        const CoveredPlace *place = general_place(launch, accesses->pdata[i]);
        if (!place || place->verdicts[QUESTION_RACES] != PROVED)
            return false;
    }
    return true;
}
