#include "lint/analysis/kernel/misalignment.h"

#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/kernel/size_roles.h"
#include "lint/analysis/memory/contents.h"

#include <inttypes.h>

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
} Hunt;

static Term *excess_of(Terms *terms, Term *sum, int64_t alignment) {
    Term *excess = term_constant(terms, term_offset(sum) % alignment);
    for (int i = 0; i < term_part_count(sum); i++)
        if (term_factor(sum, i) % alignment)
            excess = term_add_scaled(terms, excess, term_part(sum, i), term_factor(sum, i));
    return excess;
}

// Memory starts at a round address, which decides the code's own tests of alignment.
static void pin_addresses(Hunt *hunt, const Access *access) {
    enum { SPACING = 40 };
    Terms *terms = hunt->terms;
    Term **uses[] = {&hunt->offset, &hunt->guard, &hunt->host_path};
    g_autoptr(Substitution) pins = substitution_new(terms);
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        g_autoptr(GPtrArray) bases = term_symbols(terms, *uses[i], TRAIT_ADDRESS);
        for (guint j = 0; j < bases->len; j++) {
            Term *base = bases->pdata[j];
            int64_t start = base == access->object->base ? hunt->found.place.start : 0;
            substitution_bind(
                pins, base,
                term_constant(terms, ((int64_t)(base->id % 64 + 1) << SPACING) + start));
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
        *uses[i] = substitute(pins, *uses[i]);
}

static Term *is_misaligned(const Hunt *hunt, Term *address) {
    Terms *terms = hunt->terms;
    return term_truth(terms, term_mod(terms, address, term_constant(terms, hunt->found.alignment)));
}

// Whether an unknown may be what keeps the guard to aligned addresses. A bound cannot be.
static bool may_choose_aligned(const Hunt *hunt) {
    for (int i = 0; i < term_conjunct_count(hunt->guard); i++) {
        Term *condition = term_conjunct(hunt->guard, i);
        if (!(condition->traits & TRAITS_UNCERTAIN) || condition->kind == TERM_AT_MOST_ZERO)
            continue;
        g_autoptr(GPtrArray) variables = term_symbols(hunt->terms, condition, TRAITS_VARYING);
        for (guint j = 0; j < variables->len; j++)
            if (term_contains(hunt->terms, hunt->excess, variables->pdata[j]))
                return true;
    }
    return is_obscure(hunt->terms, hunt->guard);
}

static Term *is_launched(const Hunt *hunt) {
    Terms *terms = hunt->terms;
    const KernelRun *run = hunt->run;
    Term *all = term_conjuncts_without(terms, hunt->host_path, TRAIT_GUESS | TRAIT_OPAQUE);
    for (int axis = 0; axis < 3 && run->host; axis++) {
        Term *grid = run->launch->grid[axis], *block = run->launch->block[axis];
        if (term_is_constant(substitute(hunt->picks, grid)))
            all = term_and(terms, all, term_lt(terms, run->block_index[axis], grid));
        if (term_is_constant(substitute(hunt->picks, block)))
            all =
                term_and(terms, all, term_eq(terms, block, term_constant(terms, run->block[axis])));
    }
    return all;
}

static Term *at_sizes(const Hunt *hunt, Substitution *sizes, Term *term) {
    return substitute(hunt->picks, sizes ? substitute(sizes, term) : term);
}

// `sizes` may be NULL.
static bool find_thread(Hunt *hunt, Substitution *sizes, Term *condition) {
    Terms *terms = hunt->terms;
    const Access *access = hunt->found.witness.access;
    Term *happens =
        term_and(terms, term_and(terms, hunt->guard, access->presumed), is_launched(hunt));
    Term *all = at_sizes(hunt, sizes, term_and(terms, condition, happens));
    Term *offset = at_sizes(hunt, sizes, hunt->offset);
    Model model;
    if (SOLVE(hunt->analysis->solver, &model, all, term_le(terms, terms->zero, offset)) !=
            ANSWER_YES &&
        SOLVE(hunt->analysis->solver, &model, all) != ANSWER_YES)
        return false;
    if (!(offset->traits & TRAITS_UNCERTAIN) && model_value(&model, offset) > 0)
        solver_minimize(hunt->analysis->solver,
                        term_and(terms, all, term_le(terms, terms->zero, offset)), offset, &model);
    hunt->found.witness =
        (Witness){access, thread_in(hunt->run, &model, NULL), model_value(&model, offset)};
    return true;
}

// An unknown that a whole block shares cannot align threads that are an odd step apart.
static bool find_odd_step(Hunt *hunt) {
    Terms *terms = hunt->terms;
    Term *known = term_parts_without(terms, hunt->excess, TRAITS_UNCERTAIN);
    if (!(known->traits & TRAIT_THREAD) ||
        (term_sub(terms, hunt->excess, known)->traits & (TRAIT_THREAD | TRAIT_COLLECTIVE)))
        return false;
    g_autoptr(Substitution) other = other_thread(terms, hunt->run, false, false);
    Term *step = term_sub(terms, known, substitute(other, known));
    return find_thread(
        hunt, NULL,
        term_and(terms,
                 term_and(terms, is_misaligned(hunt, hunt->excess), is_misaligned(hunt, step)),
                 substitute(other, hunt->guard)));
}

// An index from memory that counts records of the code's own odd size may well be zero.
static bool find_first_record(Hunt *hunt) {
    Terms *terms = hunt->terms;
    Term *condition = is_misaligned(hunt, hunt->excess);
    for (int i = 0; i < term_part_count(hunt->excess); i++) {
        Term *index = term_part(hunt->excess, i);
        int64_t stride = ABS(term_factor(hunt->excess, i));
        if (!(index->traits & TRAITS_UNCERTAIN))
            continue;
        if (!(index->traits & TRAIT_DATA) || !(stride & (stride - 1)) ||
            ABS(term_offset(hunt->offset)) >= stride)
            return false;
        condition = term_and(terms, condition, term_eq(terms, index, terms->zero));
    }
    return find_thread(hunt, NULL, condition);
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

static bool try_sizes(Hunt *hunt, const GPtrArray *sizes, const bool *is_ragged, int64_t round) {
    g_autoptr(Substitution) values = substitution_new(hunt->terms);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < sizes->len; i++) {
        Term *size = sizes->pdata[i];
        int64_t value = round + is_ragged[i];
        substitution_bind(values, size, term_constant(hunt->terms, value));
        if (size->symbol->name)
            g_string_append_printf(text, "%s%s = %" PRId64, text->len ? ", " : "",
                                   size->symbol->name, value);
    }
    hunt->found.sizes = text->len ? arena_strdup(hunt->run->arena, text->str) : NULL;
    return find_thread(hunt, values, is_misaligned(hunt, hunt->excess));
}

// A witness takes an odd size only where the code shows that it expects one.
static bool find_ragged_sizes(Hunt *hunt) {
    enum { MOST_SIZES = 6 };
    static const int64_t rounds[] = {32, 1024, 4};
    Terms *terms = hunt->terms;
    const Access *access = hunt->found.witness.access;
    g_autoptr(GPtrArray) sizes = term_symbols(terms, hunt->excess, TRAITS_FREE);
    if ((hunt->excess->traits & TRAITS_UNCERTAIN & ~TRAITS_FREE) || sizes->len > MOST_SIZES ||
        hangs_on_unseen_test(hunt->host_path) || hangs_on_unseen_test(hunt->guard))
        return false;
    bool is_ragged[MOST_SIZES], has_tail = false, is_carved = false;
    for (guint i = 0; i < sizes->len; i++) {
        Term *size = sizes->pdata[i];
        bool is_tail =
            size_has_tail(hunt->analysis, hunt->run, access, hunt->found.alignment, size);
        is_ragged[i] = is_tail || !size_counts_vectors(terms, hunt->run, size);
        has_tail |= is_tail;
        is_carved |=
            is_ragged[i] && size_carves(terms, hunt->run, access, hunt->found.alignment, size);
    }
    hunt->found.cause = has_tail ? MISALIGNED_ROW : MISALIGNED_REGION;
    for (size_t i = 0; i < G_N_ELEMENTS(rounds) && (has_tail || is_carved); i++)
        if (try_sizes(hunt, sizes, is_ragged, rounds[i]))
            return true;
    return false;
}

static bool find_misalignment(Hunt *hunt, const Access *access) {
    Terms *terms = hunt->terms;
    Misalignment *found = &hunt->found;
    if (found->place.start % found->alignment)
        found->cause = MISALIGNED_ARRAY;
    else if (term_is_false(excess_of(terms, hunt->offset, found->alignment)))
        return false;
    pin_addresses(hunt, access);
    hunt->excess =
        excess_of(terms, term_plus(terms, hunt->offset, found->place.start), found->alignment);
    if (term_is_false(hunt->excess))
        return false;
    bool is_known = !(hunt->excess->traits & TRAITS_UNCERTAIN),
         may_be_chosen = may_choose_aligned(hunt);
    if (!may_be_chosen && is_known)
        return find_thread(hunt, NULL, is_misaligned(hunt, hunt->excess));
    if (!may_be_chosen &&
        (find_odd_step(hunt) || find_first_record(hunt) || find_ragged_sizes(hunt)))
        return true;
    return !presume(hunt->analysis, PRESUMED_ALIGNED_NUMBERS, access->span);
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
        Hunt hunt = {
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
        if (find_misalignment(&hunt, access))
            g_ptr_array_add(all, arena_copy(run->arena, &hunt.found, sizeof hunt.found));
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
        const Object *record =
            ir_is_aggregate(type) ? object_at(analysis, launch->arguments[i]) : NULL;
        const Contents *members = record ? memory_get(launch->memory, record) : NULL;
        may |= is_displaced(analysis->terms, launch->arguments[i], type);
        for (int j = 0; members && j < members->count; j++)
            may |= is_displaced(analysis->terms, members->cells[j].value, members->cells[j].type);
    }
    return may;
}
