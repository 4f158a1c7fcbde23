#include "lint/analysis/kernel/partial_guards.h"

#include "lint/analysis/kernel/host_conditions.h"
#include "lint/analysis/kernel/rounding.h"
#include "lint/ir/visit.h"

// With a known size, `i + 512 < n` reads like a test of `i`; the access at `i` is not under it.
static bool has_tested_access_at(Analysis *analysis, const KernelRun *run, const Object *object,
                                 const Term *offset, Term *test) {
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (access->object == object && access->offset == offset &&
            SOLVE(analysis->solver, NULL, access->guard, term_not(analysis->terms, test)) ==
                ANSWER_NO)
            return true;
    }
    return false;
}

// Whether the elements that lie `ahead` are no other thread's own: those up to the next block's, or
// between the grid's end and the next pass.
static bool is_in_gap(const KernelRun *run, Term *index, int64_t ahead) {
    int64_t for_block = term_factor_of(index, run->block_index[0]);
    for (int i = 0; i < term_part_count(index) && for_block; i++)
        if ((term_part(index, i)->traits & TRAIT_COUNTER) && ahead < term_factor(index, i) &&
            ahead % (for_block * run->grid[0]) == 0)
            return true;
    return ahead < for_block;
}

// A block takes several runs of elements, each as long as the block, but only the first is tested.
static bool find_untested_run(Analysis *analysis, const KernelRun *run, const Access *access,
                              Term *test, Overrun *overrun) {
    Terms *terms = analysis->terms;
    Term *index = term_parts_without(terms, test->args[0], TRAITS_UNCERTAIN);
    index = term_plus(terms, index, -term_offset(index));
    Term *size = term_plus(terms, term_sub(terms, index, test->args[0]), 1),
         *first = term_scale(terms, index, access->size);
    const Term *distance = term_sub(terms, access->offset, first);
    int64_t ahead = distance->value / access->size, threads = run->block[0];
    if (!term_is_constant(distance) || term_factor_of(index, run->thread[0]) != 1 ||
        threads < WIDEST_STENCIL * 2 || ahead <= 0 || ahead % threads ||
        !is_in_gap(run, index, ahead) || (size->traits & ~TRAITS_FREE) || term_offset(size) < 0 ||
        !has_tested_access_at(analysis, run, access->object, first, test))
        return false;
    Term *is_past = term_le(terms, size, term_plus(terms, index, ahead));
    Model model;
    if (SOLVE(analysis->solver, &model, is_past,
              term_le(terms, term_constant(terms, 2 * ahead), size), access->guard,
              access->presumed, host_conditions_on(analysis, run, size)) != ANSWER_YES)
        return false;
    *overrun = (Overrun){
        .witness = {access, thread_in(run, &model, NULL), model_value(&model, access->offset)},
        .kind = OVERRUN_UNTESTED_RUN,
        .work = model_value(&model, size),
        .covered = ahead,
        .has_byte = true};
    return true;
}

static bool note_remainder(const IrExpr *expr, void *found) {
    *(bool *)found |= expr->kind == EXPR_BINARY && (expr->op == OP_REM || expr->op == OP_BIT_AND);
    return true;
}

// A test of the size's remainder is folded away at a picked size, and it may choose another path.
static bool takes_remainder(const IrFunction *kernel) {
    g_autoptr(GPtrArray) functions = function_closure(kernel);
    bool found = false;
    for (guint i = 0; i < functions->len; i++)
        visit_expressions(((const IrFunction *)functions->pdata[i])->body, note_remainder, &found);
    return found;
}

// The kernel's one test of where a thread is, if that is of `index` against the work.
static bool is_only_test(Terms *terms, const KernelRun *run, const Rounding *rounding,
                         const Term *index) {
    bool is_tested = false;
    for (guint i = 0; i < run->index_tests->len; i++) {
        const IndexTest *test = run->index_tests->pdata[i];
        bool is_it = test->index == index && test->bound == rounding->work && !test->is_inclusive;
        if (!is_it && term_contains(terms, test->index, rounding->index))
            return false;
        is_tested |= is_it;
    }
    return is_tested;
}

// The picked size is a whole number of vectors. With one element less, the same thread passes.
static bool find_untested_lanes(Analysis *analysis, const KernelRun *run, const Access *access,
                                const Rounding *rounding, Overrun *overrun) {
    Terms *terms = analysis->terms;
    int64_t element = access->object->element_size, width = element ? access->size / element : 0;
    Term *size = rounding->size;
    if (width < 2 || rounding->axis < 0 || rounding->vector || size->kind != TERM_SYMBOL ||
        (size->traits & ~TRAITS_FREE) || rounding->work % width ||
        (access->offset->traits & TRAITS_UNCERTAIN) ||
        !is_only_test(terms, run, rounding,
                      term_div(terms, access->offset, term_constant(terms, element))) ||
        SOLVE(analysis->solver, NULL,
              term_eq(terms, size, term_constant(terms, rounding->work - 1)),
              conditions_on(terms, run->launch->path, size)) != ANSWER_YES ||
        takes_remainder(run->launch->kernel))
        return false;
    *overrun = (Overrun){.kind = OVERRUN_VECTOR_TAIL, .work = rounding->work - 1, .has_byte = true};
    return find_witness(analysis, run, access,
                        term_eq(terms, access->offset,
                                term_constant(terms, rounding->work * element - access->size)),
                        &overrun->witness);
}

bool find_partial_guard(Analysis *analysis, KernelRun *run, const Access *access,
                        Overrun *overrun) {
    for (int i = 0; i < term_conjunct_count(access->guard) && run->host && !run->is_block_assumed;
         i++) {
        Term *test = term_conjunct(access->guard, i);
        if (test->kind == TERM_AT_MOST_ZERO && (test->traits & TRAIT_THREAD) &&
            find_untested_run(analysis, run, access, test, overrun))
            return true;
    }
    const GPtrArray *roundings = run_roundings(analysis, run);
    for (guint i = 0; i < roundings->len; i++)
        if (find_untested_lanes(analysis, run, access, roundings->pdata[i], overrun))
            return true;
    return false;
}
