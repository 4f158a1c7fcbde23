#include "lint/analysis/memory/warp_lanes.h"

#include "lint/cuda/arch.h"
#include "lint/solve/model.h"

Term *run_lane(Terms *terms, const KernelRun *run) {
    return term_mod(terms, run->thread_rank, term_constant(terms, WARP_SIZE));
}

Term *value_in_lane(Terms *terms, const KernelRun *run, Term *value, Term *lane) {
    if (!(value->traits & TRAIT_THREAD))
        return value;
    if (run->block[0] % WARP_SIZE && run->thread_rank != run->thread[0])
        return NULL;
    Term *warp = term_div(terms, run->thread[0], term_constant(terms, WARP_SIZE));
    return term_replace(terms, value, run->thread[0],
                        term_add_scaled(terms, lane, warp, WARP_SIZE));
}

static Term *is_between(Terms *terms, Term *lane, int first, int last) {
    return term_and(terms, term_le(terms, term_constant(terms, first), lane),
                    term_le(terms, lane, term_constant(terms, last)));
}

Term *is_among_lanes(Terms *terms, Term *lane, uint32_t bits) {
    Term *among = terms->zero;
    for (int first = 0, end = 0; end < WARP_SIZE; first = ++end) {
        while (end < WARP_SIZE && (bits >> end & 1))
            end++;
        if (end > first)
            among = term_or(terms, among, is_between(terms, lane, first, end - 1));
    }
    return among;
}

static int64_t thread_count(const KernelRun *run) {
    return run->block[0] * run->block[1] * run->block[2];
}

bool tabulate_threads(Terms *terms, const KernelRun *run, Term *term, int64_t *values) {
    if ((term->traits & ~TRAIT_THREAD) || thread_count(run) > MOST_TABULATED_THREADS)
        return false;
    for (int64_t rank = 0; rank < thread_count(run); rank++) {
        int64_t place[] = {rank % run->block[0], rank / run->block[0] % run->block[1],
                           rank / run->block[0] / run->block[1]};
        values[rank] = model_value(&(Model){terms, 3, (Term **)run->thread, place}, term);
    }
    return true;
}

static bool is_alike_in_all_warps(const KernelRun *run, const int64_t *values) {
    for (int64_t rank = WARP_SIZE; rank < thread_count(run); rank++)
        if (values[rank] != values[rank % WARP_SIZE])
            return false;
    return true;
}

// One arm for each stretch of threads along which the value stays, or rises by one.
Term *term_of_threads(Terms *terms, const KernelRun *run, const int64_t *values) {
    enum { MOST_ARMS = 16 };
    bool is_of_lane = is_alike_in_all_warps(run, values);
    Term *index = is_of_lane ? run_lane(terms, run) : run->thread_rank, *value = NULL;
    int64_t end = is_of_lane ? MIN(thread_count(run), WARP_SIZE) : thread_count(run);
    for (int arms = 0; end > 0; arms++) {
        int64_t first = end - 1, slope = first > 0 && values[first] == values[first - 1] + 1;
        while (first > 0 && values[first] == values[first - 1] + slope)
            first--;
        if (arms == MOST_ARMS)
            return NULL;
        Term *arm =
            term_plus(terms, term_scale(terms, index, slope), values[first] - slope * first);
        value =
            value ? term_choice(terms, term_lt(terms, index, term_constant(terms, end)), arm, value)
                  : arm;
        end = first;
    }
    return value;
}

// A mask that each lane works out from its own number.
static Term *own_mask_names(Terms *terms, const KernelRun *run, Term *mask, Term *lane) {
    int64_t masks[MOST_TABULATED_THREADS] = {0};
    if (!tabulate_threads(terms, run, mask, masks) || !is_alike_in_all_warps(run, masks))
        return NULL;
    Term *named = terms->zero;
    for (int first = 0, last = 0; first < WARP_SIZE; first = ++last) {
        while (last + 1 < WARP_SIZE && masks[last + 1] == masks[first])
            last++;
        named = term_or(terms, named,
                        term_and(terms, is_between(terms, run_lane(terms, run), first, last),
                                 is_among_lanes(terms, lane, (uint32_t)masks[first])));
    }
    return named;
}

static Term *ballot_names(Terms *terms, const KernelRun *run, const Term *ballot, Term *lane) {
    Term *voter = mask_names(terms, run, ballot->args[0], lane);
    Term *vote = term_truth(terms, ballot->args[1]);
    if (vote->traits & TRAITS_UNCERTAIN & ~TRAITS_FREE)
        return NULL;
    if (lane != run_lane(terms, run))
        vote = value_in_lane(terms, run, vote, lane);
    return voter && vote ? term_and(terms, voter, vote) : NULL;
}

Term *mask_names(Terms *terms, const KernelRun *run, Term *mask, Term *lane) {
    if (!mask || term_is_constant(mask))
        return is_among_lanes(terms, lane, mask ? (uint32_t)mask->value : UINT32_MAX);
    const SyncModel *collective = collective_of(mask);
    if (collective && collective->effect == SYNC_BALLOT && mask->count == 3)
        return ballot_names(terms, run, mask, lane);
    if (mask->traits != TRAIT_THREAD)
        return NULL;
    Term *named = own_mask_names(terms, run, mask, lane);
    if (named || mask->kind != TERM_CHOICE)
        return named;
    Term *yes = mask_names(terms, run, mask->args[1], lane);
    Term *no = yes ? mask_names(terms, run, mask->args[2], lane) : NULL;
    return no ? term_choice(terms, mask->args[0], yes, no) : NULL;
}
