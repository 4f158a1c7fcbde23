// Shuffles, votes and __syncwarp.
#include "lint/analysis/models/ordering_models.h"

#include "lint/analysis/eval/unset_values.h"
#include "lint/analysis/memory/valuation.h"
#include "lint/analysis/memory/warp_lanes.h"
#include "lint/analysis/models/absent_lanes.h"
#include "lint/cuda/arch.h"

#include <string.h>

// The lane that a shuffle over the whole warp reads; NULL for other collectives.
static Term *source_lane(const Call *call, SyncEffect effect, Term *amount) {
    Terms *terms = call->walk->terms;
    Term *lane = run_lane(terms, call->walk->run);
    switch (effect) {
    case SYNC_BROADCAST:
        return term_mod(terms, amount, term_constant(terms, WARP_SIZE));
    case SYNC_BUTTERFLY:
        return term_bit_xor(terms, lane, amount);
    case SYNC_SHIFT_UP:
        return term_sub(terms, lane, amount);
    case SYNC_SHIFT_DOWN:
        return term_add(terms, lane, amount);
    default:
        return NULL;
    }
}

// A term is a function of the thread, so another lane's value is the same term at that lane. A
// loop's placeholder does not show how it depends on the thread.
static Term *broadcast_value(const Call *call, Term *value, Term *lane) {
    if (!lane || !term_is_constant(lane) || call->destination ||
        (value->traits & TRAIT_PLACEHOLDER))
        return NULL;
    return value_in_lane(call->walk->terms, call->walk->run, value, lane);
}

// __shfl_xor_sync(~0u, threadIdx.x, 1) likewise, for a plain index. The later steps of a reduction
// would double the term each time.
static Term *shuffled_index(const Call *call, SyncEffect effect, Term *value, Term *source) {
    Terms *terms = call->walk->terms;
    const KernelRun *run = call->walk->run;
    if (!source || call->destination || value->depth > 2 || !(value->traits & TRAIT_THREAD) ||
        ((value->traits | source->traits) & ~(TRAIT_THREAD | TRAIT_BLOCK)))
        return NULL;
    Term *is_inside = effect == SYNC_SHIFT_UP
                          ? term_le(terms, terms->zero, source)
                          : term_lt(terms, source, term_constant(terms, WARP_SIZE));
    return value_in_lane(terms, run, value,
                         term_choice(terms, is_inside, source, run_lane(terms, run)));
}

static Combination vote_of(const Call *call, const SyncModel *model) {
    const char *name = method_name(call);
    return model->effect != SYNC_REDUCE                       ? COMBINE_NOTHING
           : strstr(name, "any")                              ? COMBINE_ANY
           : strstr(name, "all_") || g_str_equal(name, "all") ? COMBINE_ALL
                                                              : COMBINE_NOTHING;
}

// A comparison that is linear in the lane holds in some lane if it does in the first or the last.
static Term *vote_value(const Call *call, Combination vote, const Term *mask, Term *test) {
    Terms *terms = call->walk->terms;
    const KernelRun *run = call->walk->run;
    if (!vote || !mask || mask->low != UINT32_MAX || run->block[0] % WARP_SIZE ||
        test->kind != TERM_AT_MOST_ZERO || (test->traits & (TRAITS_UNCERTAIN & ~SIZE_TRAITS)))
        return NULL;
    Term *rest = term_add_scaled(terms, test->args[0], run->thread[0],
                                 -term_factor_of(test->args[0], run->thread[0]));
    if (term_contains(terms, rest, run->thread[0]))
        return NULL;
    return (vote == COMBINE_ANY ? term_or : term_and)(
        terms, value_in_lane(terms, run, test, terms->zero),
        value_in_lane(terms, run, test, term_constant(terms, WARP_SIZE - 1)));
}

// __ballot_sync(~0u, threadIdx.x < 40), lane by lane. A lane that the mask names and that is not on
// this path may vote elsewhere.
static Term *counted_votes(const Call *call, Combination vote, Term *mask, Term *test) {
    Walk *walk = call->walk;
    Terms *terms = walk->terms;
    const KernelRun *run = walk->run;
    Term *is_here = terms->one;
    for (int i = 0; i < term_conjunct_count(walk->state.path); i++)
        if (term_conjunct(walk->state.path, i)->traits & (TRAIT_THREAD | TRAIT_PLACEHOLDER))
            is_here = term_and(terms, is_here, term_conjunct(walk->state.path, i));
    int64_t votes[MOST_TABULATED_THREADS], here[MOST_TABULATED_THREADS];
    if (!mask || !term_is_constant(mask) || run->is_block_assumed ||
        !tabulate_threads(terms, run, test, votes) || !tabulate_threads(terms, run, is_here, here))
        return NULL;
    int64_t threads = run->block[0] * run->block[1] * run->block[2];
    for (int64_t first = 0; first < threads; first += WARP_SIZE) {
        int64_t lanes = MIN(threads - first, WARP_SIZE), ayes = 0, present = 0;
        int64_t named = mask->value & ((INT64_C(1) << lanes) - 1);
        for (int lane = 0; lane < lanes; lane++) {
            ayes |= (int64_t)(votes[first + lane] != 0) << lane;
            present |= here[first + lane] << lane;
        }
        if (present && (named & ~present))
            return NULL;
        ayes &= named;
        for (int lane = 0; lane < lanes; lane++)
            votes[first + lane] = vote == COMBINE_ANY   ? ayes != 0
                                  : vote == COMBINE_ALL ? ayes == named
                                                        : ayes;
    }
    return term_of_threads(terms, run, votes);
}

static Term *exact_result(const Call *call, const SyncModel *model, Term *mask, Term *source) {
    Term *own = argument_value(call, 1), *exact = NULL;
    Combination vote = vote_of(call, model);
    if (model->effect == SYNC_BROADCAST)
        exact = broadcast_value(call, own, source);
    else if (vote)
        exact = vote_value(call, vote, mask, own);
    if (!exact && (vote || model->effect == SYNC_BALLOT))
        return counted_votes(call, vote, mask, own);
    return exact ? exact : shuffled_index(call, model->effect, own, source);
}

// The scheduler knows what each lane holds, where a term does not show it.
static Term *trace_exchange(const Call *call, const SyncModel *model, Barrier meeting,
                            Term *source) {
    Walk *walk = call->walk;
    Term *own = argument_value(call, 1);
    Term *exact = model->effect == SYNC_BROADCAST && !(own->traits & TRAIT_TICKET)
                      ? broadcast_value(call, own, source)
                      : NULL;
    Combination combination = exact || call->destination || call->expr->type->kind == TYPE_FLOAT
                                  ? COMBINE_NOTHING
                              : source                       ? COMBINE_LANE
                              : model->effect == SYNC_BALLOT ? COMBINE_BALLOT
                                                             : vote_of(call, model);
    meeting.source = source;
    Step *step = trace_meeting(walk, &meeting, combination, combination ? own : NULL);
    return exact         ? exact
           : combination ? trace_result(walk, step, call->expr->type)
                         : unknown_result(call, TRAIT_COLLECTIVE);
}

Term *exchange_values(const Call *call, const SyncModel *model, Barrier meeting) {
    Walk *walk = call->walk;
    bool spans_warp =
        meeting.group == WARP_SIZE && (call->count <= 3 || argument(call, 3)->low == WARP_SIZE);
    Term *source = spans_warp ? source_lane(call, model->effect, argument(call, 2)) : NULL;
    meeting.is_exchange = true;
    if (walk->trace)
        return trace_exchange(call, model, meeting, source);
    meeting.source = meeting.mask ? source : NULL;
    record_barrier(walk, meeting);

    Term *own = argument_value(call, 1);
    Term *exact = exact_result(call, model, meeting.mask, source);
    if (call->destination || call->expr->type->kind == TYPE_POINTER)
        return exact ? exact : unknown_result(call, TRAIT_COLLECTIVE);
    Term *lanes =
        model->effect == SYNC_BALLOT ? meeting.mask
        : ir_is_aggregate(parameter_type(call, 2)) || parameter_type(call, 2)->is_reference
            ? walk->terms->zero
            : argument(call, 2);
    Term *result = unknown_function(walk->analysis, model, call->expr->type, TRAIT_COLLECTIVE,
                                    (Term *[]){lanes, own, walk->run->thread_rank}, 3);
    ((Symbol *)result->symbol)->owner = (void *)model;
    if (strstr(meeting.name, "shfl")) {
        Term *width =
            call->count > 3 ? argument(call, 3) : term_constant(walk->terms, meeting.group);
        mark_absent_lanes(
            walk,
            &(Shuffle){model->effect, meeting.mask, own, lanes, width, meeting.name, meeting.span},
            result);
    }
    return exact && !unset_sources(walk, result) ? exact : result;
}

Term *call_warp(const Call *call, const SyncModel *model) {
    Walk *walk = call->walk;
    Barrier meeting = {.name = call->function->name,
                       .scope = SCOPE_WARP,
                       .group = WARP_SIZE,
                       .mask = call->count ? argument(call, 0) : NULL,
                       .span = call->expr->span};
    if (model->effect == SYNC_ACTIVE_MASK)
        return unknown_result(call, TRAIT_COLLECTIVE);
    if (model->effect == SYNC_WARP_BARRIER) {
        record_barrier(walk, meeting);
        return walk->terms->zero;
    }
    Term *result = exchange_values(call, model, meeting);
    if (model->effect == SYNC_MATCH && call->count > 2)
        place_forget(walk, argument(call, 2), NULL, result);
    return result;
}

// __shfl_down(value, 1) is __shfl_down_sync(__activemask(), value, 1), but waits for no lane.
Term *call_maskless_shuffle(const Call *call) {
    enum { MOST_ARGUMENTS = 4 };
    static IrVariable mask = {.type = &type_int};
    Walk *walk = call->walk;
    g_autofree char *name = g_strconcat(call->function->name, "_sync", NULL);
    const SyncModel *model = sync_of_call(name);
    if (walk->trace || !model || !sync_is_collective(model->effect) ||
        call->count >= MOST_ARGUMENTS || call->count != call->function->parameter_count ||
        call->count < 2 || call->destination || call->expr->type->kind == TYPE_POINTER)
        return NULL;
    IrVariable *parameters[MOST_ARGUMENTS] = {&mask};
    IrExpr *sources[MOST_ARGUMENTS] = {call->sources[0]};
    Term *arguments[MOST_ARGUMENTS] = {value_of_thread(walk, TRAIT_COLLECTIVE)};
    for (int i = 0; i < call->count; i++) {
        parameters[i + 1] = call->function->parameters[i];
        sources[i + 1] = call->sources[i];
        arguments[i + 1] = call->arguments[i];
    }
    IrFunction function = *call->function;
    function.parameters = parameters;
    function.parameter_count++;
    return exchange_values(
        &(Call){walk, call->expr, &function, NULL, arguments, sources, .count = call->count + 1},
        model,
        (Barrier){.name = call->function->name,
                  .scope = SCOPE_WARP,
                  .group = WARP_SIZE,
                  .is_maskless = true,
                  .mask = arguments[0],
                  .span = call->expr->span});
}

// __popc(voters & lanes_below)
Term *call_bit_count(const Call *call) {
    Terms *terms = call->walk->terms;
    const KernelRun *run = call->walk->run;
    int64_t values[MOST_TABULATED_THREADS];
    bool is_first = g_str_equal(call->function->name, "__ffs");
    if ((!is_first && !g_str_equal(call->function->name, "__popc")) || call->walk->trace ||
        !tabulate_threads(terms, run, argument(call, 0), values))
        return NULL;
    for (int64_t rank = 0; rank < run->block[0] * run->block[1] * run->block[2]; rank++)
        values[rank] = is_first ? __builtin_ffs((int)values[rank])
                                : __builtin_popcount((unsigned)values[rank]);
    return term_of_threads(terms, run, values);
}
