#include "lint/analysis/kernel/size_roles.h"

#include "lint/analysis/kernel/alignment_need.h"

static bool is_divided(Terms *terms, Term *term, const Term *size) {
    g_autoptr(GPtrArray) pieces = term_pieces(terms, term, TRAITS_FREE);
    for (guint i = 0; i < pieces->len; i++) {
        const Term *piece = pieces->pdata[i];
        if ((piece->kind == TERM_DIV || piece->kind == TERM_MOD || piece->kind == TERM_BIT_AND) &&
            term_contains(terms, piece->args[0], size))
            return true;
    }
    return false;
}

// As in `4 * i < n`, where each step of the index passes several of what the size counts.
static bool bounds_in_steps(Terms *terms, Term *condition, const Term *size) {
    if (condition->kind != TERM_AT_MOST_ZERO)
        return false;
    Term *sum = condition->args[0];
    int64_t index_step = 0, size_step = 0;
    for (int i = 0; i < term_part_count(sum); i++) {
        if (term_part(sum, i)->traits & TRAITS_VARYING)
            index_step = integer_gcd(index_step, term_factor(sum, i));
        else if (term_contains(terms, term_part(sum, i), size))
            size_step = ABS(term_factor(sum, i));
    }
    return size_step && size_step < index_step;
}

static bool is_odd_stride(Terms *terms, Term *offset, int64_t alignment, const Term *size) {
    for (int i = 0; i < term_part_count(offset); i++)
        if (term_factor(offset, i) % alignment && (term_part(offset, i)->traits & TRAITS_VARYING) &&
            term_contains(terms, term_part(offset, i), size))
            return true;
    return false;
}

// A division that rounds up is the usual count of blocks, and says nothing.
static bool host_divides(Terms *terms, const GPtrArray *calculations, const Term *size) {
    for (guint i = 0; i < calculations->len; i++) {
        const Calculation *step = calculations->pdata[i];
        if (!step->is_of_sum && term_contains(terms, step->left, size))
            return true;
    }
    return false;
}

bool size_counts_vectors(Terms *terms, const KernelRun *run, Term *size) {
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        if (is_odd_stride(terms, access->offset, alignment_needed(terms, run, i), size) ||
            is_divided(terms, access->guard, size))
            return true;
        for (int j = 0; j < term_conjunct_count(access->guard); j++)
            if (bounds_in_steps(terms, term_conjunct(access->guard, j), size))
                return true;
    }
    return run->host && (host_divides(terms, run->host->divisions, size) ||
                         host_divides(terms, run->host->remainders, size));
}

static Answer happens_at(Analysis *analysis, const Access *access, Term *size, int64_t value) {
    Terms *terms = analysis->terms;
    return SOLVE(analysis->solver, NULL,
                 term_replace(terms, access->guard, size, term_constant(terms, value)));
}

bool size_has_tail(Analysis *analysis, const KernelRun *run, const Access *wide, int64_t alignment,
                   Term *size) {
    enum { ROUND = 256 };
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *tail = run->accesses->pdata[i];
        // One vector past a round number tells a vector's tail from a tile's.
        if (tail->object == wide->object && tail->size < alignment &&
            term_contains(analysis->terms, tail->guard, size) &&
            happens_at(analysis, tail, size, ROUND + 1) == ANSWER_YES &&
            happens_at(analysis, tail, size, ROUND + alignment / tail->size) == ANSWER_NO &&
            happens_at(analysis, tail, size, ROUND) == ANSWER_NO)
            return true;
    }
    return false;
}

// Whether the launch is given the size, and the part of the object before it as narrower items.
static bool takes_first_region(Terms *terms, const Launch *launch, const Object *object,
                               int64_t alignment, const Term *size) {
    bool has_region = false, has_size = false;
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        const IrType *type = launch->kernel->parameters[i]->type;
        Term *value = launch->arguments[i];
        has_size |= value == size;
        has_region |= type->kind == TYPE_POINTER && term_factor_of(value, object->base) &&
                      !term_contains(terms, value, size) && type->element->size &&
                      type->element->alignment < alignment;
    }
    return has_region && has_size;
}

bool size_carves(Terms *terms, const KernelRun *run, const Access *wide, int64_t alignment,
                 const Term *size) {
    Term *whole = run_size_of(run, wide->object);
    if (!run->host || (whole && term_contains(terms, whole, size)))
        return run->host;
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *other = run->accesses->pdata[i];
        if (other->object == wide->object && other->kind != ACCESS_ESCAPE &&
            other->size < alignment && !term_contains(terms, other->offset, size))
            return true;
    }
    for (guint i = 0; i < run->host->events->len; i++) {
        const Launch *other = ((const Event *)run->host->events->pdata[i])->launch;
        if (other && other != run->launch &&
            takes_first_region(terms, other, wide->object, alignment, size))
            return true;
    }
    return false;
}
