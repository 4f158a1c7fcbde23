// Splitting and merging the paths of a walk.
#include "lint/analysis/eval/tracing.h"

void walk_init(Walk *walk, Analysis *analysis, Arena *arena, int64_t step_limit) {
    *walk =
        (Walk){.analysis = analysis,
               .terms = analysis->terms,
               .store = {analysis, arena, 0},
               .state = {NULL, analysis->terms->one},
               .step_limit = step_limit,
               .counted_terms = analysis->terms->next_id,
               .scaled = arena_table(arena),
               .size_units = arena_table(arena),
               .studies = arena_adopt(
                   arena, g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                   (GDestroyNotify)g_hash_table_unref),
               .unset_values = arena_table(arena),
               .costly = arena_table(arena),
               .pure_results = arena_table(arena),
               .quietly_written = arena_list(arena),
               .presumed = analysis->terms->one,
               .versions = arena_table(arena)};
}

State state_save(Walk *walk) {
    walk->store.epoch++;
    return walk->state;
}

void state_assume(Walk *walk, Term *condition) {
    walk->state.path = term_and(walk->terms, walk->state.path, state_decide(walk, condition));
}

static bool implies(Term *path, Term *condition) {
    for (int i = 0; i < term_conjunct_count(condition); i++)
        if (!term_has_conjunct(path, term_conjunct(condition, i)))
            return false;
    return true;
}

Term *state_decide(const Walk *walk, Term *condition) {
    if (walk->trace)
        condition = with_choices(walk->trace->setting, condition);
    condition = term_truth(walk->terms, condition);
    if (term_is_constant(condition))
        return condition;
    if (implies(walk->state.path, condition))
        return walk->terms->one;
    return implies(walk->state.path, term_not(walk->terms, condition)) ? walk->terms->zero
                                                                       : condition;
}

Term *state_refine(const Walk *walk, Term *value) {
    while (value->kind == TERM_CHOICE) {
        Term *condition = state_decide(walk, value->args[0]);
        if (!term_is_constant(condition))
            break;
        value = value->args[condition->value ? 1 : 2];
    }
    return value;
}

bool state_implies_nonnegative(const Walk *walk, Term *value) {
    Term *path = walk->state.path;
    for (int i = 0; i < term_conjunct_count(path) && value->low < 0; i++) {
        const Term *known = term_conjunct(path, i);
        if (known->kind == TERM_AT_MOST_ZERO && !(known->traits & TRAITS_UNCERTAIN) &&
            term_add(walk->terms, value, known->args[0])->low >= 0)
            return true;
    }
    return value->low >= 0;
}

static Term *conjuncts_among(Terms *terms, Term *path, Term *other, bool are_shared) {
    int count = 0, total = term_conjunct_count(path);
    g_autofree Term **kept = g_new(Term *, total + 1);
    for (int i = 0; i < total; i++)
        if (term_has_conjunct(other, term_conjunct(path, i)) == are_shared)
            kept[count++] = term_conjunct(path, i);
    if (count < 2)
        return count ? kept[0] : terms->one;
    return term_intern(terms, (Term){.kind = TERM_AND, .args = kept, .count = count});
}

Term *state_join(Walk *walk, State other) {
    Terms *terms = walk->terms;
    State own = walk->state;
    if (term_is_false(other.path) || walk_is_exhausted(walk))
        return terms->one;
    if (term_is_false(own.path)) {
        walk->state = other;
        return terms->zero;
    }
    Term *only_own = conjuncts_among(terms, own.path, other.path, false);
    Term *only_other = conjuncts_among(terms, other.path, own.path, false);
    // Either side tells the two apart; the shorter one keeps choices small.
    Term *is_own = only_other->kind != TERM_AND && only_own->kind == TERM_AND
                       ? term_not(terms, only_other)
                       : only_own;
    walk->state.memory = memory_merge(&walk->store, is_own, own.memory, other.memory);
    walk->state.path = term_and(terms, conjuncts_among(terms, own.path, other.path, true),
                                term_or(terms, only_own, only_other));
    return is_own;
}

void state_end_path(Walk *walk) {
    // A schedule stops the threads that trap, so the others need not say that they did not.
    if (walk->trace) {
        trace_step(walk, (Step){.kind = STEP_TRAP});
        walk->state.path = walk->terms->zero;
        return;
    }
    if (walk->run && walk_is_recording(walk))
        walk->run->ordering.trapped =
            term_or(walk->terms, walk->run->ordering.trapped, walk->state.path);
    // What a thread does on its sure way to a trap does not matter.
    GPtrArray *accesses = walk->run && walk_is_recording(walk) ? walk->run->accesses : NULL;
    while (accesses && accesses->len &&
           implies(((const Access *)accesses->pdata[accesses->len - 1])->guard, walk->state.path))
        g_ptr_array_set_size(accesses, (gint)accesses->len - 1);
    walk->ended_paths += !term_is_false(walk->state.path);
    walk->state.path = walk->terms->zero;
}

void state_jump(Walk *walk, int target, Term *value) {
    if (walk_is_dead(walk))
        return;
    Jump jump = {target, state_save(walk), value};
    g_array_append_val(walk->frame->jumps, jump);
    walk->state.path = walk->terms->zero;
}

// The latest jumps merge first, which undoes the branches in the order that they were taken.
Term *state_land(Walk *walk, int target, guint first, Term *value) {
    GArray *jumps = walk->frame->jumps;
    for (guint i = jumps->len; i-- > first;) {
        Jump jump = g_array_index(jumps, Jump, i);
        if (jump.target != target)
            continue;
        g_array_remove_index(jumps, i);
        Term *is_own = state_join(walk, jump.state);
        if (jump.value)
            value = value ? term_choice(walk->terms, is_own, value, jump.value) : jump.value;
    }
    return value;
}
