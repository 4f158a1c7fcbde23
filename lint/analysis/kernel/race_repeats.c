#include "lint/analysis/kernel/race_repeats.h"

#include "lint/analysis/kernel/witness.h"

bool is_plain_update(const Access *write, const Access *read) {
    return write->kind == ACCESS_WRITE && read->kind == ACCESS_READ &&
           read->object == write->object && read->offset == write->offset &&
           read->order < write->order;
}

// In elements, and but for a shift that is the same in every thread.
static bool have_same_index(Terms *terms, const Access *a, const Access *b) {
    const Term *gap = term_sub(terms, term_scale(terms, a->offset, b->size),
                               term_scale(terms, b->offset, a->size));
    return !(gap->traits & TRAITS_VARYING);
}

// Each may be skipped where it would add nothing, which is a test in floating point.
static bool are_side_by_side(Terms *terms, const Access *a, const Access *b) {
    return term_conjuncts_without(terms, a->guard, TRAIT_REAL) ==
           term_conjuncts_without(terms, b->guard, TRAIT_REAL);
}

bool is_contended_like_sibling(Terms *terms, const KernelRun *run, const Access *write,
                               const Access *other) {
    // The index is loaded, and may repeat; or it is the thread's own, and others get there by
    // loaded ones.
    bool may_meet = write->offset->traits & TRAIT_DATA
                        ? is_plain_update(write, other)
                        : other->kind == ACCESS_ATOMIC && (other->offset->traits & TRAIT_DATA);
    if (!may_meet || other->guard != write->guard || !(write->offset->traits & TRAIT_THREAD))
        return false;
    bool is_update = false, has_sibling = false;
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *each = run->accesses->pdata[i];
        is_update |= each->order == write->order - 1 && is_plain_update(write, each);
        has_sibling |= each->kind == ACCESS_ATOMIC && each->ordering.purpose != PURPOSE_LOOK &&
                       each->object->space == write->object->space &&
                       have_same_index(terms, each, write) && are_side_by_side(terms, each, write);
    }
    return is_update && has_sibling;
}

// A number that is only converted may be an index that is kept as a float.
static bool is_quantised(const Term *term) {
    const Term *real = term->kind == TERM_REAL_OP && term->value == REAL_TO_INT ? term : NULL;
    for (; real && real->kind == TERM_REAL_OP; real = real->args[0])
        if (real->value == REAL_MUL || real->value == REAL_DIV)
            return true;
    return false;
}

// Whether the data gets into the term only by way of rounded arithmetic.
static bool is_of_quantised_data(Terms *terms, Term *term) {
    if (!(term->traits & TRAIT_DATA) || !(term->traits & TRAITS_VARYING) ||
        !term_meet(terms, term) || is_quantised(term))
        return true;
    for (int i = 0; i < term->count && term->kind != TERM_SYMBOL; i++)
        if (!is_of_quantised_data(terms, term->args[i]))
            return false;
    return term->kind != TERM_SYMBOL;
}

// The pigeonhole principle: more keys are loaded than there are places for them to name.
static bool outnumbers_places(Analysis *analysis, const KernelRun *run, const Access *update,
                              const Term *load) {
    Terms *terms = analysis->terms;
    Term *row = term_parts_without(terms, update->offset, TRAIT_DATA),
         *key = term_sub(terms, update->offset, row), *position = load->args[1];
    const Term *size = run_size_of(run, update->object);
    int64_t bytes = MIN(key->high - MAX(key->low, 0) + 1, size ? size->high : TERM_UNBOUNDED);
    int64_t step = term_factor_of(position, run->thread[0]);
    if (step <= 0 || bytes > INT32_MAX)
        return false;
    // The keys that come before a thread's own, for the same places and with no barrier between.
    Term *earlier = run->thread[0];
    for (int i = 0; i < term_part_count(position); i++) {
        Term *part = term_part(position, i);
        if (part->kind == TERM_SYMBOL && !term_contains(terms, row, part) &&
            (part->traits & TRAIT_BLOCK
                 ? update->object->space != SPACE_SHARED
                 : (part->traits & TRAIT_COUNTER) &&
                       !(update->phase[SCOPE_WARP]->traits & TRAIT_COUNTER) &&
                       !(update->phase[SCOPE_BLOCK]->traits & TRAIT_COUNTER)))
            earlier = term_add_scaled(terms, earlier, part,
                                      CLAMP(term_factor(position, i) / step, 0, run->block[0]));
    }
    return SOLVE(analysis->solver, NULL,
                 term_le(terms, term_constant(terms, (bytes + update->size - 1) / update->size),
                         earlier),
                 term_conjuncts_without(terms, update->guard, TRAIT_DATA)) == ANSWER_YES;
}

Substitution *equal_keys(Analysis *analysis, const KernelRun *run, const Access *update) {
    Terms *terms = analysis->terms;
    g_autoptr(GPtrArray) loads = term_symbols(terms, update->offset, TRAIT_DATA);
    g_autoptr(Substitution) shared = substitution_new(terms);
    const Term *own = NULL;
    int own_count = 0;
    for (guint i = 0; i < loads->len; i++) {
        Term *load = loads->pdata[i];
        if (!(load->traits & TRAITS_VARYING))
            continue;
        // Items that are found through a table may have been sorted by their keys.
        if (load->count != 2 || varies_with_data(terms, load->args[1], TRAITS_VARYING))
            return NULL;
        own = load;
        own_count++;
        substitution_bind(shared, load,
                          term_variable(terms, TRAIT_DATA, load->low, load->high, NULL));
    }
    // Other data may pick one thread for each key, as a comparison with the next key does.
    if (!own || varies_with_data(terms, substitute(shared, update->guard), TRAITS_VARYING))
        return NULL;
    term_start_traversal(terms);
    return is_of_quantised_data(terms, update->offset) ||
                   (own_count == 1 && outnumbers_places(analysis, run, update, own))
               ? g_steal_pointer(&shared)
               : NULL;
}
