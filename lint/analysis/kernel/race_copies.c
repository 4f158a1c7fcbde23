#include "lint/analysis/kernel/race_copies.h"

Substitution *other_iterations(Terms *terms, const KernelRun *run) {
    Substitution *rename = substitution_new(terms);
    for (guint i = 0; i < run->counters->len; i++) {
        Term *counter = run->counters->pdata[i];
        substitution_bind(rename, counter,
                          term_variable(terms, counter->traits, counter->low, counter->high, NULL));
    }
    return rename;
}

// Whether the part is a choice between a few numbers, such as one group more in all iterations but
// the last. The solver may decide that, where it must not pick the length of a loop.
static bool is_small_step(const Term *part) {
    enum { MOST_GROUPS = 16 };
    return !(part->traits & TRAITS_UNCERTAIN & ~(TRAITS_FREE | TRAIT_OPAQUE)) &&
           part->low >= -MOST_GROUPS && part->high <= MOST_GROUPS;
}

// When `a` is at most `b`, however long the loops of unknown length are. Sets `*is_partial` if it
// may be so in further cases.
static Term *surely_at_most(Terms *terms, Term *a, Term *b, bool *is_partial) {
    if (a->kind == TERM_MAX)
        return term_and(terms, surely_at_most(terms, a->args[0], b, is_partial),
                        surely_at_most(terms, a->args[1], b, is_partial));
    Term *gap = term_sub(terms, a, b), *rest = terms->zero;
    if (gap->high <= 0 || gap->low > 0)
        return term_le(terms, gap, terms->zero);
    for (int i = 0; i < term_part_count(gap); i++) {
        Term *part = term_part(gap, i);
        if ((part->traits & TRAITS_UNCERTAIN) && !is_small_step(part))
            rest = term_add_scaled(terms, rest, part, term_factor(gap, i));
    }
    *is_partial |= rest != terms->zero;
    return term_and(terms, term_le(terms, term_sub(terms, gap, rest), terms->zero),
                    term_surely_equal(terms, rest, terms->zero));
}

// When the step at `first` comes before that at `then`, in iterations of its own. Inner loops are
// listed first, and outer ones decide.
static Term *comes_before(Terms *terms, const KernelRun *run, int first, int then,
                          Substitution *rename) {
    Term *before = term_constant(terms, first < then);
    for (guint i = 0; i < run->ordering.iterations->len; i++) {
        const Iteration *iteration = run->ordering.iterations->pdata[i];
        if (!iteration_holds(iteration, first) || !iteration_holds(iteration, then))
            continue;
        Term *later = substitute(rename, iteration->counter);
        before = term_is_constant(before)
                     ? (before->value ? term_le : term_lt)(terms, iteration->counter, later)
                     : term_or(terms, term_lt(terms, iteration->counter, later),
                               term_and(terms, term_eq(terms, iteration->counter, later), before));
    }
    return before;
}

Need copy_is_pending(Terms *terms, const KernelRun *run, const Access *copy, Progress progress,
                     int order, Substitution *rename) {
    Term *group = copy->ordering.progress.committed;
    bool is_partial = false;
    Term *is_unawaited =
        surely_at_most(terms, substitute(rename, progress.awaited), group, &is_partial);
    Term *is_started = comes_before(terms, run, copy->order, order, rename);
    if (term_is_false(is_started))
        return (Need){is_started, PROVED};
    bool is_guessed = (group->traits | progress.awaited->traits) & TRAIT_GUESS;
    return (Need){term_and(terms, is_started, is_unawaited), !is_partial ? PROVED
                                                             : is_guessed
                                                                 ? UNKNOWN_ARITHMETIC
                                                                 : PRESUMED_BARRIER_COUNTS};
}

static Access *late_copy(Analysis *analysis, const KernelRun *run, const Access *copy,
                         const Barrier *barrier, Substitution *rename) {
    Terms *terms = analysis->terms;
    Need pending = copy_is_pending(terms, run, copy, barrier->progress, barrier->order, rename);
    access_settle(copy, QUESTION_RACES, pending.otherwise);
    Term *guard = term_and(terms, term_and(terms, copy->guard, pending.condition),
                           substitute(rename, barrier->guard));
    if (SOLVE(analysis->solver, NULL, pending.condition,
              term_conjuncts_without(terms, guard, TRAITS_UNCERTAIN)) == ANSWER_NO)
        return NULL;
    Access *late = arena_copy(run->arena, copy, sizeof *copy);
    late->guard = guard;
    late->presumed = term_and(terms, copy->presumed, substitute(rename, barrier->presumed));
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++)
        late->phase[scope] = substitute(rename, barrier->after[scope]);
    late->ordering.progress.exchanges = substitute(rename, barrier->progress.exchanges);
    late->ordering.is_late = true;
    late->ordering.original = copy;
    return late;
}

void add_late_copies(Analysis *analysis, KernelRun *run, GPtrArray *accesses) {
    if (!run->ordering.has_copies)
        return;
    g_autoptr(Substitution) rename = other_iterations(analysis->terms, run);
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *copy = run->accesses->pdata[i];
        for (guint j = 0;
             copy->ordering.is_copy && !copy->ordering.lands_for_block && j < run->barriers->len;
             j++) {
            const Barrier *barrier = run->barriers->pdata[j];
            Access *late =
                barrier->is_exchange ? NULL : late_copy(analysis, run, copy, barrier, rename);
            if (late)
                g_ptr_array_add(accesses, late);
        }
    }
    // The iterations of the barriers are the thread's own too, so a second thread needs others.
    for (guint i = 0, count = run->counters->len; i < count; i++)
        g_ptr_array_add(run->counters, substitute(rename, run->counters->pdata[i]));
}
