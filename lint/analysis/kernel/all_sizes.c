#include "lint/analysis/kernel/all_sizes.h"

#include "lint/solve/polynomial.h"

enum { MOST_SOLVER_STEPS = 30000 };

static void *place_of(const Access *access) {
    return GUINT_TO_POINTER((guint)access->span.line << 10 ^ (guint)access->span.column);
}

// The guard less what is loaded, which seldom bounds an index, with the host's tests of its sizes.
static Term *facts_for(Terms *terms, const KernelRun *run, const Access *access) {
    Term *facts = term_conjuncts_without(terms, access->guard,
                                         TRAIT_REAL | (TRAIT_DATA & ~access->offset->traits));
    Term *path = substitute(run->sizes, run->launch->path);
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

static void add_products(Analysis *analysis, const KernelRun *run, const Access *access,
                         Term *facts, Launch *launch) {
    enum { MOST_PRODUCTS = 16 };
    for (guint i = 0; i < MIN(run->products->len, MOST_PRODUCTS); i++) {
        const Calculation *product = run->products->pdata[i];
        Term *most = term_factor_of(access->offset, term_part(product->result, 0))
                         ? polynomial_upper_bound(analysis->solver, product->result, facts)
                         : NULL;
        if (most)
            add_demand(analysis->arena, launch->wide_products, (Demand){NULL, most, product->span},
                       analysis->terms);
    }
}

// What callers must provide is stated for sizes and strides that are not negative.
static void add_demands(Analysis *analysis, const KernelRun *run, const Access *access, Term *facts,
                        Launch *launch) {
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
    add_products(analysis, run, access, facts, launch);
}

static bool conclude(Analysis *analysis, const KernelRun *run, const Access *access,
                     Launch *launch) {
    Solver *solver = analysis->solver;
    Term *size = run_size_of(run, access->object), *facts = facts_for(analysis->terms, run, access);
    if (!access->object->variable)
        add_demands(analysis, run, access, facts, launch);
    if (!size)
        return false;
    Term *last =
        term_is_constant(size) ? NULL : polynomial_upper_bound(solver, access->offset, facts);
    return (ends_within(solver, last, access->size, size, facts) ||
            ends_within(solver, access->offset, access->size, size, facts)) &&
           polynomial_is_nonnegative(solver, access->offset, facts);
}

void conclude_for_all_sizes(Analysis *analysis, const KernelRun *run, Launch *launch) {
    launch->unproved = arena_table(analysis->arena);
    launch->demands = arena_list(analysis->arena);
    launch->wide_products = arena_list(analysis->arena);
    int64_t limit = analysis->solver->steps + MOST_SOLVER_STEPS;
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->kind != ACCESS_ESCAPE && access->object->space != SPACE_THREAD &&
            (analysis->solver->steps > limit || !conclude(analysis, run, access, launch)))
            g_hash_table_add(launch->unproved, place_of(access));
    }
}

bool is_in_bounds_at_all_sizes(const Launch *launch, const Access *access) {
    return launch->unproved && !g_hash_table_contains(launch->unproved, place_of(access));
}
