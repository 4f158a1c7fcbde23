#include "lint/analysis/kernel/misalignment.h"

#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/kernel/size_roles.h"
#include "lint/analysis/memory/contents.h"

// The question about one access, with a number in place of each address.
typedef struct {
    Analysis *analysis;
    Terms *terms;
    const KernelRun *run;
    Substitution *picks;
    Misalignment found;
    Term *offset; // from the start of the object
    Term *guard, *host_path;
    Term *excess; // the parts of the address that are no multiple of the alignment
} AlignmentQuery;

static Term *excess_of(Terms *terms, Term *sum, int64_t alignment) {
    Term *excess = term_constant(terms, term_offset(sum) % alignment);
    for (int i = 0; i < term_part_count(sum); i++)
        if (term_factor(sum, i) % alignment)
            excess = term_add_scaled(terms, excess, term_part(sum, i), term_factor(sum, i));
    return excess;
}

// Memory starts at a round address, which decides the code's own tests of alignment.
static void pin_addresses(AlignmentQuery *query, const Access *access) {
    enum { SPACING = 40 };
    Terms *terms = query->terms;
    Term **uses[] = {&query->offset, &query->guard, &query->host_path};
    g_autoptr(Substitution) pins = substitution_new(terms);
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        g_autoptr(GPtrArray) bases = term_symbols(terms, *uses[i], TRAIT_ADDRESS);
        for (guint j = 0; j < bases->len; j++) {
            Term *base = bases->pdata[j];
            int64_t start = base == access->object->base ? query->found.place.start : 0;
            substitution_bind(
                pins, base,
                term_constant(terms, ((int64_t)(base->id % 64 + 1) << SPACING) + start));
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
        *uses[i] = substitute(pins, *uses[i]);
}

static Term *is_misaligned(const AlignmentQuery *query, Term *address) {
    Terms *terms = query->terms;
    return term_truth(terms,
                      term_mod(terms, address, term_constant(terms, query->found.alignment)));
}

// Whether an unknown may be what keeps the guard to aligned addresses. A bound cannot be.
static bool may_choose_aligned(const AlignmentQuery *query) {
    for (int i = 0; i < term_conjunct_count(query->guard); i++) {
        Term *condition = term_conjunct(query->guard, i);
        if (!(condition->traits & TRAITS_UNCERTAIN) || condition->kind == TERM_AT_MOST_ZERO)
            continue;
        g_autoptr(GPtrArray) variables = term_symbols(query->terms, condition, TRAITS_VARYING);
        for (guint j = 0; j < variables->len; j++)
            if (term_contains(query->terms, query->excess, variables->pdata[j]))
                return true;
    }
    return is_obscure(query->terms, query->guard);
}

static Term *is_launched(const AlignmentQuery *query) {
    Terms *terms = query->terms;
    const KernelRun *run = query->run;
    Term *all = term_conjuncts_without(terms, query->host_path, TRAIT_GUESS | TRAIT_OPAQUE);
    for (int axis = 0; axis < 3 && run->host; axis++) {
        Term *grid = run->launch->grid[axis], *block = run->launch->block[axis];
        if (term_is_constant(substitute(query->picks, grid)))
            all = term_and(terms, all, term_lt(terms, run->block_index[axis], grid));
        if (term_is_constant(substitute(query->picks, block)))
            all =
                term_and(terms, all, term_eq(terms, block, term_constant(terms, run->block[axis])));
    }
    return all;
}

static Term *at_sizes(const AlignmentQuery *query, const Valuation *sizes, Term *term) {
    return substitute(query->picks, sizes ? valuation_apply(sizes, term) : term);
}

// `sizes` may be NULL.
static bool find_thread(AlignmentQuery *query, const Valuation *sizes, Term *condition) {
    Terms *terms = query->terms;
    const Access *access = query->found.witness.access;
    Term *happens =
        term_and(terms, term_and(terms, query->guard, access->presumed), is_launched(query));
    Term *all = at_sizes(query, sizes, term_and(terms, condition, happens));
    Term *offset = at_sizes(query, sizes, query->offset);
    Model model;
    if (SOLVE(query->analysis->solver, &model, all, term_le(terms, terms->zero, offset)) !=
            ANSWER_YES &&
        SOLVE(query->analysis->solver, &model, all) != ANSWER_YES)
        return false;
    if (!(offset->traits & TRAITS_UNCERTAIN) && model_value(&model, offset) > 0)
        solver_minimize(query->analysis->solver,
                        term_and(terms, all, term_le(terms, terms->zero, offset)), offset, &model);
    query->found.witness =
        (Witness){access, thread_in(query->run, &model, NULL), model_value(&model, offset)};
    return true;
}

// An unknown that a whole block shares cannot align threads that are an odd step apart.
static bool find_odd_step(AlignmentQuery *query) {
    Terms *terms = query->terms;
    Term *known = term_parts_without(terms, query->excess, TRAITS_UNCERTAIN);
    if (!(known->traits & TRAIT_THREAD) ||
        (term_sub(terms, query->excess, known)->traits & (TRAIT_THREAD | TRAIT_COLLECTIVE)))
        return false;
    g_autoptr(Substitution) other = other_thread(terms, query->run, false, false);
    Term *step = term_sub(terms, known, substitute(other, known));
    return find_thread(
        query, NULL,
        term_and(terms,
                 term_and(terms, is_misaligned(query, query->excess), is_misaligned(query, step)),
                 substitute(other, query->guard)));
}

// An index from memory that counts structs of the code's own odd size may well be zero.
static bool find_first_record(AlignmentQuery *query) {
    Terms *terms = query->terms;
    Term *condition = is_misaligned(query, query->excess);
    for (int i = 0; i < term_part_count(query->excess); i++) {
        Term *index = term_part(query->excess, i);
        int64_t stride = ABS(term_factor(query->excess, i));
        if (!(index->traits & TRAITS_UNCERTAIN))
            continue;
        if (!(index->traits & TRAIT_DATA) || !(stride & (stride - 1)) ||
            ABS(term_offset(query->offset)) >= stride)
            return false;
        condition = term_and(terms, condition, term_eq(terms, index, terms->zero));
    }
    return find_thread(query, NULL, condition);
}

// A flag from a caller, or a test that was not followed, may be what chooses the vector path.
static bool hangs_on_unseen_test(Term *path) {
    for (int i = 0; i < term_conjunct_count(path); i++) {
        const Term *condition = term_conjunct(path, i);
        const Term *tested = condition->count == 1 ? condition->args[0] : condition;
        if ((condition->traits & (TRAIT_GUESS | TRAIT_OPAQUE)) ||
            ((tested->traits & TRAITS_FREE) && tested->high - 1 <= tested->low))
            return true;
    }
    return false;
}

// A witness takes an odd size only where the code shows that it expects one.
static bool find_ragged_sizes(AlignmentQuery *query) {
    enum { MOST_SIZES = 6 };
    static const int64_t rounds[] = {32, 1024, 4};
    Terms *terms = query->terms;
    const Access *access = query->found.witness.access;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, query->excess, TRAITS_FREE);
    if ((query->excess->traits & TRAITS_UNCERTAIN & ~TRAITS_FREE) || sizes->len > MOST_SIZES ||
        hangs_on_unseen_test(query->host_path) || hangs_on_unseen_test(query->guard))
        return false;
    bool is_ragged[MOST_SIZES], has_tail = false, is_carved = false;
    for (guint i = 0; i < sizes->len; i++) {
        Term *size = sizes->pdata[i];
        bool is_tail =
            size_has_tail(query->analysis, query->run, access, query->found.alignment, size);
        is_ragged[i] = is_tail || !size_counts_vectors(terms, query->run, size);
        has_tail |= is_tail;
        is_carved |=
            is_ragged[i] && size_carves(terms, query->run, access, query->found.alignment, size);
    }
    query->found.cause = has_tail ? MISALIGNED_ROW : MISALIGNED_REGION;
    for (size_t i = 0; i < G_N_ELEMENTS(rounds) && (has_tail || is_carved); i++) {
        Valuation values = valuation_sloped(terms, sizes, rounds[i], 0);
        for (int j = 0; j < values.count; j++)
            values.values[j] += is_ragged[j];
        query->found.sizes = valuation_text(&values, query->run->arena);
        if (find_thread(query, &values, is_misaligned(query, query->excess)))
            return true;
    }
    return false;
}

static bool find_misalignment(AlignmentQuery *query, const Access *access) {
    Terms *terms = query->terms;
    Misalignment *found = &query->found;
    if (found->place.start % found->alignment)
        found->cause = MISALIGNED_ARRAY;
    else if (term_is_false(excess_of(terms, query->offset, found->alignment)))
        return false;
    pin_addresses(query, access);
    query->excess =
        excess_of(terms, term_plus(terms, query->offset, found->place.start), found->alignment);
    if (term_is_false(query->excess))
        return false;
    bool is_known = !(query->excess->traits & TRAITS_UNCERTAIN),
         may_be_chosen = may_choose_aligned(query);
    if (!may_be_chosen && is_known)
        return find_thread(query, NULL, is_misaligned(query, query->excess));
    if (!may_be_chosen &&
        (find_odd_step(query) || find_first_record(query) || find_ragged_sizes(query)))
        return true;
    return !presume(query->analysis, PRESUMED_ALIGNED_NUMBERS, access->span);
}

GPtrArray *run_misalignments(Analysis *analysis, const KernelRun *run, Substitution *picks) {
    Terms *terms = analysis->terms;
    GPtrArray *all = arena_list(run->arena);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        int64_t alignment = alignment_needed(terms, run, i);
        const Misalignment *last = all->len ? all->pdata[all->len - 1] : NULL;
        if (alignment == 1 || access->object->space == SPACE_THREAD ||
            (last && span_same_start(last->witness.access->span, access->span)))
            continue;
        bool is_wider = access->object->element_size < alignment;
        AlignmentQuery query = {
            .analysis = analysis,
            .terms = terms,
            .run = run,
            .picks = picks,
            .found = {.witness.access = access,
                      .alignment = alignment,
                      .place = is_wider ? shared_place(run, access->object) : (SharedPlace){0}},
            .offset = term_parts_without(terms, access->offset, TRAIT_ADDRESS),
            .guard = access->guard,
            .host_path = run->launch->path};
        if (find_misalignment(&query, access))
            g_ptr_array_add(all, arena_copy(run->arena, &query.found, sizeof query.found));
    }
    return all;
}

static bool is_displaced(Terms *terms, Term *value, const IrType *type) {
    const IrType *pointee = type->kind == TYPE_POINTER ? type->element : NULL;
    Term *offset = term_parts_without(terms, value, TRAIT_ADDRESS);
    return pointee && (!term_is_false(excess_of(terms, offset, WIDEST_ALIGNMENT)) ||
                       value->kind == TERM_CHOICE);
}

bool launch_may_misalign(Analysis *analysis, const KernelRun *run) {
    const Launch *launch = run->launch;
    bool may = function_reach(analysis, launch->kernel)->widens_pointers;
    for (guint i = 0; i < run->accesses->len; i++)
        may |= ((const Access *)run->accesses->pdata[i])->alignment > 0;
    for (int i = 0; launch->arguments && i < launch->kernel->parameter_count; i++) {
        const IrType *type = launch->kernel->parameters[i]->type;
        const Contents *members = launch_members(analysis, launch, i);
        may |= is_displaced(analysis->terms, launch->arguments[i], type);
        for (int j = 0; members && j < members->count; j++)
            may |= is_displaced(analysis->terms, members->cells[j].value, members->cells[j].type);
    }
    return may;
}
