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

// The mask of each lane, if it is the same in every warp.
static bool tabulate(Terms *terms, const KernelRun *run, Term *mask, uint32_t *masks) {
    int64_t threads = run->block[0] * run->block[1] * run->block[2];
    for (int64_t rank = 0; rank < threads; rank++) {
        int64_t place[] = {rank % run->block[0], rank / run->block[0] % run->block[1],
                           rank / run->block[0] / run->block[1]};
        uint32_t bits =
            (uint32_t)model_value(&(Model){terms, 3, (Term **)run->thread, place}, mask);
        if (rank >= WARP_SIZE && masks[rank % WARP_SIZE] != bits)
            return false;
        masks[rank % WARP_SIZE] = bits;
    }
    return true;
}

// A mask that each lane works out from its own number.
static Term *own_mask_names(Terms *terms, const KernelRun *run, Term *mask, Term *lane) {
    uint32_t masks[WARP_SIZE] = {0};
    if (!tabulate(terms, run, mask, masks))
        return NULL;
    Term *named = terms->zero;
    for (int first = 0, last = 0; first < WARP_SIZE; first = ++last) {
        while (last + 1 < WARP_SIZE && masks[last + 1] == masks[first])
            last++;
        named = term_or(terms, named,
                        term_and(terms, is_between(terms, run_lane(terms, run), first, last),
                                 is_among_lanes(terms, lane, masks[first])));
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
    return mask->traits == TRAIT_THREAD ? own_mask_names(terms, run, mask, lane) : NULL;
}
