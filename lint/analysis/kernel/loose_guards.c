#include "lint/analysis/kernel/loose_guards.h"

#include "lint/analysis/kernel/rounding.h"

// Odd and small, so that any grid has threads beyond it.
enum { SAMPLE_BOUND = 7 };

// The `n` of `index < n`, where it is a caller's size; else NULL.
static Term *bound_of(const Term *test) {
    Term *difference = test->kind == TERM_AT_MOST_ZERO ? test->args[0] : NULL;
    for (int i = 0; difference && (test->traits & TRAIT_BLOCK) && i < term_part_count(difference);
         i++) {
        Term *part = term_part(difference, i);
        if (part->kind == TERM_SYMBOL && !(part->traits & ~TRAITS_FREE) &&
            term_factor(difference, i) == -1)
            return part;
    }
    return NULL;
}

// The guard's one test of where the thread is; NULL if it has others.
static Term *only_place_test(Term *guard) {
    Term *found = NULL;
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *test = term_conjunct(guard, i);
        if (!(test->traits & (TRAIT_THREAD | TRAIT_BLOCK)))
            continue;
        if (found)
            return NULL;
        found = test;
    }
    return found;
}

// The bounds are also the strides of the index, so they are the buffer's dimensions. A thread that
// is within one of them and beyond another is outside it.
bool find_loose_guard(Analysis *analysis, const KernelRun *run, const Access *access,
                      Overrun *overrun) {
    Terms *terms = analysis->terms;
    Term *either = run->is_grid_assumed ? only_place_test(access->guard) : NULL;
    if (!either || either->kind != TERM_OR || !(access->offset->traits & TRAITS_FREE) ||
        !(access->offset->traits & TRAIT_BLOCK))
        return false;
    g_autoptr(Substitution) sample = substitution_new(terms);
    for (int i = 0; i < either->count; i++) {
        Term *bound = bound_of(either->args[i]);
        if (!bound || g_hash_table_contains(sample->results, bound))
            return false;
        substitution_bind(sample, bound, term_constant(terms, SAMPLE_BOUND));
    }
    Access sampled = *access;
    sampled.offset = substitute(sample, access->offset);
    sampled.guard = substitute(sample, access->guard);
    Term *is_beyond = terms->zero;
    for (int i = 0; i < either->count; i++)
        is_beyond = term_or(terms, is_beyond, term_not(terms, substitute(sample, either->args[i])));
    *overrun = (Overrun){.kind = OVERRUN_LOOSE_GUARD, .work = SAMPLE_BOUND};
    return !((sampled.offset->traits | is_beyond->traits) & TRAITS_UNCERTAIN) &&
           find_witness(analysis, run, &sampled, is_beyond, &overrun->witness);
}

// Whether the index is `counter * grid * block + block * blockIdx + threadIdx`.
static bool is_sweep(const KernelRun *run, const Access *access) {
    Term *offset = access->offset;
    int64_t for_block = access->size * run->block[0];
    if ((offset->traits & TRAITS_UNCERTAIN) || term_offset(offset) ||
        term_part_count(offset) != 3 || term_factor_of(offset, run->thread[0]) != access->size ||
        term_factor_of(offset, run->block_index[0]) != for_block)
        return false;
    for (int i = 0; i < term_part_count(offset); i++)
        if ((term_part(offset, i)->traits & TRAIT_COUNTER) &&
            term_factor(offset, i) == for_block * run->grid[0])
            return true;
    return false;
}

static bool has_remainder(Terms *terms, Term *condition) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, condition, TRAITS_UNCERTAIN);
    for (guint i = 0; i < pieces->len; i++)
        if (((const Term *)pieces->pdata[i])->kind == TERM_MOD)
            return true;
    return false;
}

// The host rounds the grid up, so it expects sizes that fill no whole pass.
static bool expects_ragged_size(Terms *terms, const KernelRun *run) {
    Term *size, *divisor;
    return run->host &&
           extent_rounds_up(terms, extent_without_limits(terms, run->launch->grid[0], NULL), &size,
                            &divisor) &&
           !term_is_constant(size) && !has_remainder(terms, run->launch->path);
}

bool find_untested_sweep(Analysis *analysis, const KernelRun *run, const Access *access,
                         Overrun *overrun) {
    Terms *terms = analysis->terms;
    if (!is_sweep(run, access) || !(access->guard->traits & TRAITS_UNCERTAIN) ||
        !expects_ragged_size(terms, run))
        return false;
    // Any test of where a thread is may be how the kernel deals with the tail.
    for (guint i = 0; i < run->accesses->len; i++)
        if (((const Access *)run->accesses->pdata[i])->guard->traits & (TRAIT_THREAD | TRAIT_BLOCK))
            return false;
    int64_t pass = run->block[0] * run->grid[0];
    *overrun = (Overrun){.kind = OVERRUN_SPARE_PASS,
                         .work = pass - 1,
                         .covered = pass,
                         .axis = -1,
                         .evidence = access->span,
                         .has_byte = true};
    Access first_pass = *access;
    first_pass.guard = first_pass.presumed = terms->one;
    return find_witness(
        analysis, run, &first_pass,
        term_eq(terms, access->offset, term_constant(terms, overrun->work * access->size)),
        &overrun->witness);
}
