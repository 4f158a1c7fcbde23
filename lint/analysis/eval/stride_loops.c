#include "lint/analysis/eval/stride_loops.h"

#include "lint/ir/visit.h"

static const Induction *find_index(Walk *walk, const LoopStudy *study) {
    const Induction *index = NULL;
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = &g_array_index(study->variables, Induction, i);
        if (variable->form != FORM_LINEAR ||
            !(variable->initial->traits & (TRAIT_BLOCK | TRAIT_THREAD)))
            continue;
        walk->run->has_strided_loop |= variable->step->high > 1;
        if (variable->type->kind == TYPE_INT && term_is_constant(variable->step) &&
            variable->initial->low >= 0 && variable->initial->high < variable->step->value &&
            term_contains(walk->terms, study->test, variable->placeholder))
            index = variable;
    }
    return index;
}

static const Object *find_advanced(Walk *walk, const LoopStudy *study, const Induction *index) {
    for (guint i = 0; i < study->variables->len; i++) {
        const Induction *variable = &g_array_index(study->variables, Induction, i);
        if (variable->type && variable->type->kind == TYPE_POINTER &&
            !term_is_false(variable->base) && variable->object->name &&
            term_contains(walk->terms, variable->step, index->placeholder) &&
            !term_contains(walk->terms, variable->step, variable->placeholder))
            return variable->object;
    }
    return NULL;
}

static bool note_advance(const IrExpr *expr, void *data) {
    StrideLoop *loop = data;
    if ((expr->kind == EXPR_UPDATE || expr->kind == EXPR_STORE) &&
        expr->operands[0]->variable == loop->advanced->variable &&
        span_same_start(loop->advance, loop->span))
        loop->advance = expr->span;
    return true;
}

StrideLoop *stride_loop_enter(Walk *walk, const IrStmt *loop, LoopStudy *study) {
    const Induction *index = walk->run ? find_index(walk, study) : NULL;
    if (!index || !walk_is_recording(walk))
        return NULL;
    Terms *terms = walk->terms;
    Term *again = term_replace(terms, study->test, index->placeholder,
                               term_add(terms, index->initial, index->step));
    StrideLoop found = {.span = loop->span,
                        .start = index->initial,
                        .step = index->step->value,
                        .repeats = !term_is_false(again) && !(again->traits & TRAITS_UNCERTAIN),
                        .is_open = again->traits & TRAITS_UNCERTAIN,
                        .advanced = find_advanced(walk, study, index)};
    found.advance = loop->span;
    if (found.advanced)
        visit_expressions(loop->body, note_advance, &found);
    StrideLoop *kept = arena_copy(walk->run->arena, &found, sizeof found);
    g_ptr_array_add(walk->run->stride_loops, kept);
    return kept;
}

// A test of what the loop does not step through comes out the same for the later elements, and so
// does a bound on the index itself, wherever it was loaded from.
static bool depends_on_element(Terms *terms, const StrideLoop *loop, Term *test) {
    g_autoptr(GPtrArray) indices = term_symbols(terms, loop->start, TRAIT_BLOCK | TRAIT_THREAD);
    g_autoptr(GPtrArray) loads = term_symbols(terms, test, TRAIT_DATA);
    for (guint i = 0; i < indices->len; i++)
        for (guint j = 0; j < loads->len; j++)
            if (term_contains(terms, loads->pdata[j], indices->pdata[i]))
                return true;
    return false;
}

// A search returns once it has stored its answer, or on a flag that all threads share.
void stride_loop_note_return(Walk *walk, const IrStmt *statement) {
    StrideLoop *loop = walk->frame->stride_loop;
    if (!loop || !walk_is_recording(walk) || statement->expr || loop->early_return.file)
        return;
    Term *path = walk->state.path, *reason = NULL;
    for (int i = 0; i < term_conjunct_count(path); i++) {
        Term *test = term_conjunct(path, i);
        if ((test->traits & TRAIT_DATA) && depends_on_element(walk->terms, loop, test) &&
            !(test->traits & TRAIT_TICKET) && !is_continuation(test) &&
            !term_has_conjunct(walk->frame->path_at_loop, test))
            reason = test;
    }
    const GPtrArray *accesses = walk->run->accesses;
    for (guint i = 0; reason && i < accesses->len; i++) {
        const Access *access = accesses->pdata[i];
        if (access->kind != ACCESS_READ && access->guard == path &&
            !(access->offset->traits & TRAITS_VARYING))
            return;
    }
    if (reason) {
        loop->early_return = statement->span;
        loop->return_order = walk->order;
    }
}

void stride_loop_leave(const Walk *walk, StrideLoop *loop) {
    for (guint i = 0; loop && i < walk->run->accesses->len; i++) {
        const Access *access = walk->run->accesses->pdata[i];
        if (access->order >= loop->return_order && access->kind != ACCESS_READ &&
            !space_is_on_chip(access->object->space) && (access->offset->traits & TRAITS_VARYING))
            return;
    }
    if (loop)
        loop->early_return = (Span){0};
}
