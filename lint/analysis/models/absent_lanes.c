// CUDA's guide, "Warp Shuffle Functions": the value from an inactive thread is undefined.
// The first and the last warp of the first and the last block are worked out lane by lane.
#include "lint/analysis/models/absent_lanes.h"

#include "lint/analysis/eval/unset_values.h"
#include "lint/analysis/memory/warp_lanes.h"
#include "lint/cuda/arch.h"

typedef struct {
    Walk *walk;
    int64_t first_rank, block[3];
    int count; // of the lanes that exist
} Warp;

static int64_t value_at(const Warp *warp, Term *term, int lane) {
    const KernelRun *run = warp->walk->run;
    int64_t rank = warp->first_rank + lane, row = rank / run->block[0];
    Term *indices[] = {run->thread[0],      run->thread[1],      run->thread[2],
                       run->block_index[0], run->block_index[1], run->block_index[2]};
    int64_t values[] = {rank % run->block[0], row % run->block[1], row / run->block[1],
                        warp->block[0],       warp->block[1],      warp->block[2]};
    return model_value(&(Model){warp->walk->terms, G_N_ELEMENTS(indices), indices, values}, term);
}

static bool is_of_indices(const Term *term) {
    return term && !(term->traits & ~(TRAIT_THREAD | TRAIT_BLOCK));
}

// A lane whose source lies beyond its group keeps its own value.
static int source_of(const Warp *warp, const Shuffle *shuffle, int lane) {
    int64_t amount = value_at(warp, shuffle->amount, lane) & (WARP_SIZE - 1);
    int64_t width = shuffle->width->value, first = lane / width * width;
    int64_t source = shuffle->effect == SYNC_BROADCAST   ? first + amount % width
                     : shuffle->effect == SYNC_BUTTERFLY ? lane ^ amount
                     : shuffle->effect == SYNC_SHIFT_UP  ? lane - amount
                                                         : lane + amount;
    return source >= first + width || (source < first && shuffle->effect == SYNC_SHIFT_UP)
               ? lane
               : (int)source;
}

// The threads of the warp that read a lane in which `holds` is true, or with `or_lacks`, no lane.
static Term *readers_of(const Warp *warp, const Shuffle *shuffle, Term *holds, bool or_lacks) {
    Terms *terms = warp->walk->terms;
    const KernelRun *run = warp->walk->run;
    uint32_t lanes = 0;
    for (int lane = 0; lane < warp->count; lane++) {
        int source = source_of(warp, shuffle, lane);
        if (source < warp->count ? value_at(warp, holds, source) : or_lacks)
            lanes |= 1U << lane;
    }
    Term *readers =
        is_among_lanes(terms, term_plus(terms, run->thread_rank, -warp->first_rank), lanes);
    for (int axis = 0; axis < 3; axis++)
        readers = term_and(
            terms, readers,
            term_eq(terms, run->block_index[axis], term_constant(terms, warp->block[axis])));
    return readers;
}

static Term *readers_in_grid(Walk *walk, const Shuffle *shuffle, Term *holds, bool or_lacks) {
    const KernelRun *run = walk->run;
    int64_t threads = run->block[0] * run->block[1] * run->block[2];
    int64_t last_warp = (threads - 1) / WARP_SIZE * WARP_SIZE;
    Term *readers = walk->terms->zero;
    for (int is_last_block = 0; is_last_block <= !run->is_grid_assumed; is_last_block++) {
        // In a ragged grid, the warp in which the data ends may be any of the last block's.
        int64_t step =
            is_last_block && (holds->traits & TRAIT_BLOCK) ? WARP_SIZE : MAX(last_warp, WARP_SIZE);
        for (int64_t rank = 0; rank <= last_warp; rank += step) {
            Warp warp = {walk, rank, {0}, (int)MIN(threads - rank, WARP_SIZE)};
            for (int axis = 0; axis < 3 && is_last_block; axis++)
                warp.block[axis] = run->grid[axis] - 1;
            readers = term_or(walk->terms, readers, readers_of(&warp, shuffle, holds, or_lacks));
        }
    }
    return readers;
}

// A lane that the mask names and that stays away is for `divergent-barrier` to report.
static Term *is_left_out(Walk *walk, Term *mask) {
    Terms *terms = walk->terms;
    Term *named = mask_names(terms, walk->run, mask, run_lane(terms, walk->run));
    if (named && term_is_true(named))
        return terms->zero;
    Term *stays_away = term_not(
        terms, term_conjuncts_without(terms, walk->state.path, ~(TRAIT_THREAD | TRAIT_BLOCK)));
    return is_of_indices(named) ? term_and(terms, stays_away, term_not(terms, named))
           : named              ? terms->zero
                                : stays_away;
}

void mark_absent_lanes(Walk *walk, const Shuffle *shuffle, Term *result) {
    const KernelRun *run = walk->run;
    if (walk->quiet || run->is_block_assumed || run->open_grid[0] || run->open_grid[1] ||
        run->open_grid[2] || !is_of_indices(shuffle->amount) || !term_is_constant(shuffle->width) ||
        shuffle->width->value < 1 || shuffle->width->value > WARP_SIZE)
        return;
    const GPtrArray *sources = unset_sources(walk, shuffle->value);
    for (guint i = 0; sources && i < sources->len; i++) {
        Unset source = *(const Unset *)sources->pdata[i];
        if (is_of_indices(source.when)) {
            source.when = readers_in_grid(walk, shuffle, source.when, false);
            mark_unset(walk, result, source);
        }
    }
    Term *left_out = is_left_out(walk, shuffle->mask);
    if (!term_is_false(left_out) || run->block[0] * run->block[1] * run->block[2] % WARP_SIZE)
        mark_unset(walk, result,
                   (Unset){UNSET_ABSENT_LANE, shuffle->name, shuffle->span, NULL,
                           readers_in_grid(walk, shuffle, left_out, true), .is_fresh = true});
}
