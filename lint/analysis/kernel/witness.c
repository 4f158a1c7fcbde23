#include "lint/analysis/kernel/witness.h"

#include "lint/cuda/arch.h"

ThreadId thread_in(const KernelRun *run, const Model *model, Substitution *rename) {
    ThreadId id;
    for (int axis = 0; axis < 3; axis++) {
        Term *block = run->block_index[axis], *thread = run->thread[axis];
        id.block[axis] = model_value(model, rename ? substitute(rename, block) : block);
        id.thread[axis] = model_value(model, rename ? substitute(rename, thread) : thread);
    }
    return id;
}

static void rename_variable(Substitution *rename, Term *variable) {
    if (!term_is_constant(variable))
        substitution_bind(
            rename, variable,
            term_variable(rename->terms, variable->traits, variable->low, variable->high, NULL));
}

Substitution *other_thread(Terms *terms, const KernelRun *run, bool has_own_block,
                           bool has_own_iterations) {
    Substitution *rename = substitution_new(terms);
    for (int axis = 0; axis < 3; axis++) {
        rename_variable(rename, run->thread[axis]);
        if (has_own_block)
            rename_variable(rename, run->block_index[axis]);
    }
    for (guint i = 0; has_own_iterations && i < run->counters->len; i++)
        rename_variable(rename, run->counters->pdata[i]);
    return rename;
}

static bool meets_leaf(Terms *terms, Term *term, unsigned wanted, unsigned varying,
                       unsigned excluded) {
    if (!(term->traits & wanted) || !(term->traits & varying) || !term_meet(terms, term))
        return false;
    if (term_is_leaf(term) && !(term->traits & excluded))
        return true;
    for (int i = 0; i < term->count; i++)
        if (meets_leaf(terms, term->args[i], wanted, varying, excluded))
            return true;
    return false;
}

static bool has_leaf(Terms *terms, Term *term, unsigned wanted, unsigned varying,
                     unsigned excluded) {
    if (term_is_leaf(term) && (term->traits & excluded))
        return false;
    term_start_traversal(terms);
    return meets_leaf(terms, term, wanted, varying, excluded);
}

bool is_obscure(Terms *terms, Term *term) {
    return has_leaf(terms, term, TRAIT_GUESS | TRAIT_REAL, TRAITS_VARYING,
                    TRAIT_DATA | TRAIT_COLLECTIVE);
}

bool varies_with_data(Terms *terms, Term *term, unsigned traits) {
    return has_leaf(terms, term, TRAIT_DATA | TRAIT_COLLECTIVE, traits, 0);
}

bool is_tested_with(Terms *terms, Term *guard, const Term *a, const Term *b) {
    for (int i = 0; i < term_conjunct_count(guard); i++)
        if (term_contains(terms, term_conjunct(guard, i), a) &&
            term_contains(terms, term_conjunct(guard, i), b))
            return true;
    return false;
}

bool is_bounded_by_unknown(Terms *terms, Term *guard, Term *offset) {
    g_autoptr(GPtrArray) linked = term_symbols(terms, offset, TRAITS_VARYING);
    for (int i = 0; i < term_conjunct_count(guard); i++) {
        Term *condition = term_conjunct(guard, i);
        if (!(condition->traits & TRAITS_UNCERTAIN))
            continue;
        g_autoptr(GPtrArray) variables = term_symbols(terms, condition, TRAITS_VARYING);
        // A test of the whole index, such as `i < n`, says nothing of an offset made of part of it.
        bool is_linked = false, is_wider = false;
        for (guint j = 0; j < variables->len; j++) {
            const Term *variable = variables->pdata[j];
            bool is_shared = g_ptr_array_find(linked, variable, NULL);
            is_linked |= is_shared;
            is_wider |= !is_shared && variable->traits == TRAIT_BLOCK;
        }
        if (is_linked && !(is_wider && condition->kind == TERM_AT_MOST_ZERO &&
                           !(condition->traits & TRAIT_DATA)))
            return true;
    }
    return false;
}

bool find_witness(Analysis *analysis, const KernelRun *run, const Access *access, Term *condition,
                  Witness *witness) {
    Terms *terms = analysis->terms;
    Model model;
    if (SOLVE_HARD(analysis->solver, &model, condition, access->guard, access->presumed) !=
        ANSWER_YES)
        return false;
    if (!(access->offset->traits & TRAITS_UNCERTAIN) && model_value(&model, access->offset) > 0)
        solver_minimize(
            analysis->solver,
            term_and(terms, term_and(terms, condition, term_le(terms, terms->zero, access->offset)),
                     term_and(terms, access->guard, access->presumed)),
            access->offset, &model);
    *witness = (Witness){access, thread_in(run, &model, NULL), model_value(&model, access->offset)};
    return true;
}

Term *with_real_pitches(Analysis *analysis, const KernelRun *run, Term *term) {
    Terms *terms = analysis->terms;
    if (!(term->traits & TRAIT_PITCH))
        return term;
    g_autoptr(GPtrArray) pitches = term_symbols(terms, term, TRAIT_PITCH);
    g_autoptr(Substitution) real = substitution_new(terms);
    for (guint i = 0; i < pitches->len; i++) {
        Term *pitch = pitches->pdata[i];
        const Object *object = pitch->count ? NULL : pitch->symbol->owner;
        if (!object)
            continue;
        Term *width = run ? substitute(run->sizes, object->row_bytes) : object->row_bytes;
        substitution_bind(real, pitch,
                          term_div(terms, term_plus(terms, width, PITCH_ALIGNMENT - 1),
                                   term_constant(terms, PITCH_ALIGNMENT)));
    }
    return substitute(real, term);
}

bool have_same_place(const Access *a, const Access *b) {
    return span_same_start(a->span, b->span) &&
           (!a->calls || !b->calls || span_same_start(a->calls->span, b->calls->span));
}

bool has_witness_at(const GPtrArray *witnesses, const Access *access) {
    for (guint i = 0; i < witnesses->len; i++) {
        const Access *known = ((const Witness *)witnesses->pdata[i])->access;
        if (known->object == access->object && have_same_place(known, access))
            return true;
    }
    return false;
}

bool is_computed_from(Terms *terms, const Access *write, const Access *read) {
    if (!write->value || read->kind != ACCESS_READ)
        return false;
    g_autoptr(GPtrArray) loads = term_pieces(terms, write->value, TRAIT_DATA);
    for (guint i = 0; i < loads->len; i++) {
        const Term *load = loads->pdata[i];
        if (load->kind == TERM_SYMBOL && load->count == 2 && load->args[1] == read->offset)
            return true;
    }
    return false;
}
