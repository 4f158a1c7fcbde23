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
    Term *exact = model->effect == SYNC_BROADCAST
                      ? broadcast_value(call, own, source)
                      : vote_value(call, vote_of(call, model), meeting.mask, own);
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
