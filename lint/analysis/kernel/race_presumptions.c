#include "lint/analysis/kernel/race_presumptions.h"

#include "lint/analysis/eval/function_summary.h"
#include "lint/analysis/memory/warp_lanes.h"

// An unknown bound on a part of the offset is presumed tight enough to keep rows apart, so the two
// threads may differ there only as neighbours do.
static Term *within_friendly_bounds(const Pairing *pairing, const Access *access) {
    Terms *terms = pairing->terms;
    Term *all = terms->one;
    for (int i = 0; i < term_conjunct_count(access->guard); i++) {
        Term *condition = term_conjunct(access->guard, i);
        if (condition->kind != TERM_AT_MOST_ZERO || !(condition->traits & TRAITS_UNCERTAIN))
            continue;
        Term *index = term_parts_without(terms, condition->args[0], TRAITS_UNCERTAIN);
        bool is_digit = !term_is_constant(index) && !(index->traits & TRAIT_OPEN);
        for (int j = 0; j < term_part_count(index) && is_digit; j++)
            is_digit = term_contains(terms, access->offset, term_part(index, j));
        if (is_digit && (term_part_count(index) < term_part_count(access->offset))) {
            Term *gap = term_sub(terms, index, of_other(pairing, index));
            all =
                term_and(terms, all,
                         term_and(terms, term_le(terms, gap, term_constant(terms, WIDEST_STENCIL)),
                                  term_le(terms, term_constant(terms, -WIDEST_STENCIL), gap)));
        }
    }
    return all;
}

// float *p = s + 100, *r = s + 200; for (k = threadIdx.x; k < n; k += 64) p[k] = r[k];
// As with two declared arrays, an unknown bound is presumed to keep the first short of the second.
static Term *within_carved_array(Terms *terms, const Access *access, const Access *next) {
    int64_t start = term_offset(next->offset);
    bool is_carved = access->object->space == SPACE_SHARED && access->name && next->name &&
                     !g_str_equal(access->name, next->name) &&
                     term_offset(access->offset) + WIDEST_STENCIL * access->size < start;
    return is_carved && is_bounded_by_unknown(terms, access->guard, access->offset)
               ? term_lt(terms, access->offset, term_constant(terms, start))
               : terms->one;
}

// An unknown number that a thread's index is tested against is a size or a margin.
static Term *has_no_negative_bound(Terms *terms, Term *guard) {
    Term *all = terms->one;
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *test = term_conjunct(guard, i);
        if (!(test->traits & TRAITS_VARYING))
            continue;
        g_autoptr(GPtrArray) numbers = term_symbols(terms, test, TRAITS_UNCERTAIN);
        for (guint j = 0; j < numbers->len; j++) {
            Term *number = numbers->pdata[j];
            if (!(number->traits & ~(TRAITS_FREE | TRAIT_OPAQUE)))
                all = term_and(terms, all, term_le(terms, terms->zero, number));
        }
    }
    return all;
}

// A read that is clamped to an edge only fills a slot that is then left unused.
static Term *is_unclamped(Terms *terms, const Access *read) {
    Term *all = terms->one;
    for (int i = 0; i < term_part_count(read->offset) && read->kind == ACCESS_READ; i++) {
        Term *part = term_part(read->offset, i);
        for (int side = 0; side < 2 && part->kind == TERM_MIN; side++)
            if (!(part->args[side]->traits & TRAITS_VARYING))
                all = term_and(terms, all, term_le(terms, part->args[1 - side], part->args[side]));
    }
    return all;
}

static bool is_divided(Terms *terms, Term *extent) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, extent, TRAITS_UNCERTAIN);
    for (guint i = 0; i < pieces->len; i++)
        if (((const Term *)pieces->pdata[i])->kind == TERM_DIV ||
            ((const Term *)pieces->pdata[i])->kind == TERM_REAL_OP)
            return true;
    return false;
}

static bool indexes_by(const KernelRun *run, Terms *terms, const Term *index) {
    for (guint i = 0; i < run->accesses->len; i++)
        if (term_contains(terms, ((const Access *)run->accesses->pdata[i])->offset, index))
            return true;
    return false;
}

// if (blockIdx.x * blockDim.x + threadIdx.x < 100)
static bool fits_one_block(Term *guard, const Term *index) {
    enum { MOST_THREADS = 1024 };
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        const Term *test = term_conjunct(guard, i);
        if (test->kind == TERM_AT_MOST_ZERO && !(test->traits & TRAITS_UNCERTAIN) &&
            term_factor_of(test->args[0], index) > 1 && -test->args[0]->low < MOST_THREADS)
            return true;
    }
    return false;
}

// Unless the host divides work up along an unknown axis, a real launch may have one block there:
// where an index by block leaves the axis out, and along y and z if unseen code sets them.
static Term *along_used_axes(const Pairing *pairing, const Access *write, const Access *other) {
    const KernelRun *run = pairing->run;
    Term *all = pairing->terms->one;
    for (int axis = 0; axis < 3; axis++) {
        Term *index = run->block_index[axis], *count = run->launch->grid[axis];
        // An update shows that several blocks are meant to get there, if the caller may ask for
        // them.
        if (write != other && !fits_one_block(write->guard, index) &&
            (!run->host ||
             (count && !(count->traits & ~TRAITS_FREE) && indexes_by(run, pairing->terms, index))))
            continue;
        if ((run->assumed_grid_axes >> axis & 1) && !(count && is_divided(pairing->terms, count)) &&
            ((axis > 0 && count && (count->traits & ~TRAITS_FREE)) ||
             ((write->offset->traits & TRAIT_BLOCK) &&
              !term_contains(pairing->terms, write->offset, index))))
            all = term_and(pairing->terms, all,
                           term_eq(pairing->terms, index, of_other(pairing, index)));
    }
    return all;
}

static bool indexes_by_block(const KernelRun *run) {
    for (guint i = 0; i < run->accesses->len; i++)
        if (((const Access *)run->accesses->pdata[i])->offset->traits & TRAIT_BLOCK)
            return true;
    return false;
}

// A grid that is not known may be one block: if the kernel tests an unknown against 1, or is
// launched but shares out no memory among its blocks.
static bool is_for_lone_block(const Pairing *pairing, const Access *write) {
    const KernelRun *run = pairing->run;
    if (!run->is_grid_assumed || pairing->scope != SCOPE_GRID)
        return false;
    for (int i = 0; i < term_conjunct_count(write->guard); i++) {
        const Term *test = term_conjunct(write->guard, i);
        if (test->kind == TERM_ZERO && !(test->traits & TRAITS_VARYING) &&
            ABS(term_offset(test->args[0])) == 1)
            return true;
    }
    // An instance is made by a launch, though no walk may have got there.
    return (run->host ? !is_divided(pairing->terms, run->launch->grid[0])
                      : run->launch->kernel->is_instance) &&
           !indexes_by_block(run);
}

// A statement that ignores threadIdx.y or z is right for a flat block. An unknown block is presumed
// flat if only a general helper reads that axis, or if the launch may be in code that did not
// parse.
static Term *within_flat_block(const Pairing *pairing, const Access *write, const Access *other) {
    const KernelRun *run = pairing->run;
    Term *all = pairing->terms->one;
    if (!run->is_block_assumed || write->offset != other->offset)
        return all;
    const IrFunction *kernel = run->launch->kernel;
    unsigned own = function_reach(pairing->analysis, kernel)->own_thread_axes;
    for (int axis = 1; axis < 3; axis++) {
        Term *index = run->thread[axis];
        if ((own && !(own >> axis & 1)) || (!run->host && kernel->unit->gaps->len))
            all = term_and(pairing->terms, all,
                           term_eq(pairing->terms, index, of_other(pairing, index)));
    }
    return all;
}

int pair_presumptions(const Pairing *pairing, const Access *write, const Access *other,
                      Need *needs) {
    Terms *terms = pairing->terms;
    Term *carved = term_and(terms, within_carved_array(terms, write, other),
                            of_other(pairing, within_carved_array(terms, other, write)));
    needs[0] =
        (Need){term_and(terms, term_and(terms, carved, within_friendly_bounds(pairing, write)),
                        has_no_negative_bound(
                            terms, term_and(terms, write->guard, of_other(pairing, other->guard)))),
               PRESUMED_FRIENDLY_NUMBERS};
    needs[1] = (Need){of_other(pairing, is_unclamped(terms, other)), PRESUMED_UNUSED_VALUE};
    needs[2] = (Need){is_for_lone_block(pairing, write)
                          ? terms->zero
                          : term_and(terms, along_used_axes(pairing, write, other),
                                     within_flat_block(pairing, write, other)),
                      PRESUMED_USUAL_SHAPE};
    return 3;
}

// alive[me] = 0, against a loop of each thread over the cells of the others.
static bool is_verdict_of_own_cell(const Access *write, const Access *read) {
    return (write->offset->traits & TRAIT_BLOCK) && (read->offset->traits & TRAIT_COUNTER) &&
           !(write->offset->traits & (TRAIT_COUNTER | TRAITS_UNCERTAIN)) && !read->is_volatile &&
           read->order < write->order;
}

// Whether the data decides which of the two threads make the access.
static bool is_chosen_by_data(const Pairing *pairing, const Access *access) {
    unsigned apart = TRAIT_THREAD | (pairing->scope == SCOPE_GRID ? TRAIT_BLOCK : 0);
    for (int i = 0; i < term_conjunct_count(access->guard); i++) {
        Term *test = term_conjunct(access->guard, i);
        if ((test->traits & apart) && !is_continuation(test) &&
            varies_with_data(pairing->terms, test, apart | TRAIT_COUNTER))
            return true;
    }
    return false;
}

// A barrier shows that the author counts on the total being complete.
static bool is_after_barrier(Terms *terms, const Access *atomic, const Access *read) {
    return term_sub(terms, read->phase[SCOPE_BLOCK], atomic->phase[SCOPE_BLOCK])->low > 0;
}

// A cell that is replaced only by a better value, against a read that many threads share. As in
// Floyd and Warshall's pivot row, the shared cells may be those that never improve.
static bool is_relaxation(Terms *terms, const Access *write, const Access *read) {
    unsigned indices = write->object->space == SPACE_SHARED ? TRAIT_THREAD : TRAITS_VARYING;
    g_autoptr(GPtrArray) own = term_symbols(terms, write->offset, indices);
    g_autoptr(GPtrArray) shared = term_symbols(terms, read->offset, indices);
    g_autoptr(GPtrArray) loads = term_symbols(terms, write->guard, TRAIT_DATA);
    for (guint i = 0; i < loads->len && shared->len < own->len; i++) {
        const Term *load = loads->pdata[i];
        if (load->count == 2 && load->args[1] == write->offset)
            return true;
    }
    return false;
}

// Threads that draw a ticket are expected to be many.
static bool is_counted(const KernelRun *run, const Access *write) {
    for (guint i = 0; i < run->accesses->len && (write->value->traits & TRAIT_TICKET); i++) {
        const Access *count = run->accesses->pdata[i];
        if (count->ordering.purpose == PURPOSE_COUNT && count->guard == write->guard)
            return true;
    }
    return false;
}

// Whether the threads may have agreed on one of them. Blocks cannot, by a warp's shuffles and
// votes.
static bool may_elect(const Pairing *pairing, Term *guard) {
    g_autoptr(GPtrArray) symbols = term_symbols(pairing->terms, guard, TRAIT_COLLECTIVE);
    for (guint i = 0; i < symbols->len; i++)
        if (pairing->scope != SCOPE_GRID || !collective_of(symbols->pdata[i]) ||
            (guard->traits & TRAIT_TICKET))
            return true;
    return false;
}

bool pair_is_certain(const Pairing *pairing, const Access *write, const Access *other,
                     bool reads_total) {
    if (write->ordering.is_atomic && other->ordering.is_atomic)
        return true;
    if (write->kind == ACCESS_ATOMIC && other->kind == ACCESS_READ)
        return reads_total &&
               (pairing->scope == SCOPE_BLOCK ? write->object->space == SPACE_SHARED
                                              : is_after_barrier(pairing->terms, write, other));

    if (!is_chosen_by_data(pairing, write) || (write == other && is_counted(pairing->run, write)))
        return true;
    // A flag that is raised under a test of the data may be polled on purpose.
    if (other->kind == ACCESS_READ && !(write->value->traits & (TRAITS_VARYING | TRAIT_DATA)) &&
        !is_verdict_of_own_cell(write, other))
        return false;
    if (other->kind == ACCESS_READ && is_relaxation(pairing->terms, write, other))
        return false;
    if (!is_chosen_by_data(pairing, other))
        return true;
    // An update shows that the author expects many threads to get there.
    return other->kind == ACCESS_READ && other->offset == write->offset &&
           other->order < write->order && !(write->guard->traits & TRAIT_GUESS) &&
           !may_elect(pairing, write->guard);
}
