#include "lint/analysis/kernel/unset_shared.h"
#include "lint/cuda/arch.h"
#include "rules/rule.h"

// The tests that may truly part two threads. A test against an unknown is presumed not to, unless
// it guards a global index in a kernel whose sizes are all out of sight. A loop's bound is no sign
// that the author expects spare threads.
static Term *parting_tests(RuleContext *context, const Barrier *barrier, unsigned varying) {
    Terms *terms = context->terms;
    Term *guard = barrier->guard;
    // An early return before a collective is presumed to take whole warps.
    bool may_be_ragged = !context->run->host && (!barrier->group || term_is_false(barrier->exited));
    Term *tests = terms->one;
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *test = term_conjunct(guard, i);
        unsigned unknown = test->traits & TRAITS_UNCERTAIN;
        bool guards_index = may_be_ragged && unknown == TRAIT_PARAMETER &&
                            (test->traits & (TRAIT_BLOCK | TRAIT_COUNTER)) == TRAIT_BLOCK;
        bool tests_data = !(unknown & (TRAIT_GUESS | TRAIT_COLLECTIVE | TRAIT_TICKET)) &&
                          varies_with_data(terms, test, TRAIT_THREAD);
        bool is_by_stand_in = context->run->host && context->run->is_grid_assumed &&
                              (test->traits & TRAIT_COUNTER) && (test->traits & TRAIT_BLOCK);
        if ((test->traits & varying) && !is_by_stand_in &&
            (!unknown || guards_index || (tests_data && !is_obscure(terms, test))))
            tests = term_and(terms, tests, test);
    }
    return tests;
}

// When the other thread is one that the barrier waits for.
static Term *is_expected(RuleContext *context, const Barrier *barrier, Substitution *other) {
    Terms *terms = context->terms;
    if (!barrier->group)
        return terms->one;
    Term *rank = context->run->thread_rank, *size = term_constant(terms, barrier->group);
    Term *group = term_div(terms, rank, size),
         *lane = substitute(other, term_mod(terms, rank, size));
    Term *named = !barrier->mask ? terms->one : terms->zero;
    if (barrier->mask && term_is_constant(barrier->mask) &&
        (uint32_t)barrier->mask->value == UINT32_MAX)
        named = terms->one;
    else if (barrier->mask && term_is_constant(barrier->mask))
        for (int bit = 0; bit < WARP_SIZE; bit++)
            if (barrier->mask->value >> bit & 1)
                named = term_or(terms, named, term_eq(terms, lane, term_constant(terms, bit)));
    // The rows of a block that is not known are presumed to be whole warps.
    for (int axis = 1; axis < 3 && context->run->is_block_assumed; axis++) {
        Term *index = context->run->thread[axis];
        named = term_and(terms, named, term_eq(terms, index, substitute(other, index)));
    }
    return term_and(terms, named, term_eq(terms, group, substitute(other, group)));
}

// Nobody waits for a thread that has left the kernel, but others may need what it was to provide.
static Term *is_missed(RuleContext *context, const Barrier *barrier, Substitution *other) {
    Terms *terms = context->terms;
    Term *stays = term_not(terms, substitute(other, barrier->exited));
    if (barrier->source && !(barrier->source->traits & TRAITS_UNCERTAIN))
        return term_or(terms, stays,
                       term_eq(terms, barrier->source,
                               substitute(other, term_mod(terms, context->run->thread_rank,
                                                          term_constant(terms, WARP_SIZE)))));
    if (!barrier->group && !term_is_true(stays)) {
        const GPtrArray *unset = run_unset_reads(context->analysis, context->run);
        if (unset->len && ((const Witness *)unset->pdata[0])->access->order > barrier->order)
            return terms->one;
    }
    return stays;
}

// Whole warps may meet at different statements, since the hardware counts arrivals.
static Term *meets_elsewhere(RuleContext *context, const Barrier *barrier, Substitution *other) {
    Terms *terms = context->terms;
    const GPtrArray *barriers = context->run->barriers;
    Term *meets = terms->zero;
    for (guint i = 0; i < barriers->len && barrier->scope == SCOPE_BLOCK; i++) {
        const Barrier *twin = barriers->pdata[i];
        // Counts that cannot be compared are presumed to match.
        const Term *lead = term_sub(terms, twin->phase, barrier->phase);
        Term *arm = term_conjuncts_without(terms, twin->guard, TRAITS_UNCERTAIN | TRAIT_COUNTER);
        if (twin->scope == SCOPE_BLOCK &&
            (lead == terms->zero || (lead->traits & (TRAITS_UNCERTAIN | TRAIT_COUNTER))))
            meets = term_or(terms, meets,
                            term_and(terms, term_not(terms, arm), substitute(other, arm)));
    }
    Term *warp = term_div(terms, context->run->thread_rank, term_constant(terms, WARP_SIZE));
    return term_and(terms, meets, term_ne(terms, warp, substitute(other, warp)));
}

static void check(RuleContext *context) {
    Terms *terms = context->terms;
    const KernelRun *run = context->run;
    g_autoptr(Substitution) in_block = other_thread(terms, run, false, false);
    g_autoptr(Substitution) in_grid = other_thread(terms, run, true, false);
    g_autoptr(GHashTable) branches = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->barriers->len; i++) {
        const Barrier *barrier = run->barriers->pdata[i];
        bool spans_grid = barrier->scope == SCOPE_GRID;
        Substitution *other = spans_grid ? in_grid : in_block;
        Term *tests =
            parting_tests(context, barrier, TRAIT_THREAD | (spans_grid ? TRAIT_BLOCK : 0));
        Model model;
        if (term_is_true(tests) || is_reported(context, barrier->span, NULL) ||
            is_obscure(terms, barrier->guard) ||
            SOLVE(context->analysis->solver, &model, term_not(terms, substitute(other, tests)),
                  is_expected(context, barrier, other), barrier->guard, barrier->presumed,
                  is_missed(context, barrier, other),
                  term_not(terms, meets_elsewhere(context, barrier, other))) != ANSWER_YES)
            continue;
        Finding *finding =
            report(context, barrier->span, NULL, "only some threads of the %s reach this `%s`",
                   spans_grid                    ? "grid"
                   : !barrier->group             ? "block"
                   : barrier->group == WARP_SIZE ? "warp"
                                                 : "tile",
                   barrier->name);
        finding->label = text(context, "%s reaches it, and %s does not",
                              thread_text(context, thread_in(run, &model, NULL)),
                              thread_text(context, thread_in(run, &model, other)));
        finding->help = barrier->mask ? "let every lane in the mask make the call, with a neutral "
                                        "value if it has none, or narrow the mask"
                                      : "move it out of the branch, and guard only the accesses";
        note_calls(context, finding, barrier->calls);
        note_launch(context, finding);
        group_by_kernel(context, finding);
        mark_if_repeated(context, finding, branches, tests);
    }
}

const Rule rule_divergent_barrier = {
    .name = "divergent-barrier",
    .summary = "A barrier or warp collective that some of its threads skip",
    .check_kernel = check,
};
