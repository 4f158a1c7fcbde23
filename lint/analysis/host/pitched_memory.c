#include "lint/analysis/host/pitched_memory.h"

#include "lint/analysis/host/timeline.h"
#include "lint/cuda/arch.h"
#include "lint/ir/visit.h"

static int64_t sample(Analysis *analysis, const KernelRun *run, Term *term) {
    if (run)
        term = substitute(run->sizes, with_real_pitches(analysis, run, term));
    return with_sample_sizes(analysis, term)->high;
}

// Any other unknown might be the pitch, come by a way that was not followed.
static bool is_made_of_width(Terms *terms, Term *term, const Object *object) {
    g_autoptr(GPtrArray) unknowns =
        term_symbols(terms, term, TRAITS_UNCERTAIN & ~(TRAIT_PITCH | TRAIT_REAL));
    for (guint i = 0; i < unknowns->len; i++)
        if (!term_contains(terms, object->row_bytes, unknowns->pdata[i]) &&
            !term_contains(terms, object->rows, unknowns->pdata[i]))
            return false;
    return true;
}

// Rows of one width get one pitch, so either allocation's will do.
static bool has_foreign_pitch(Analysis *analysis, const KernelRun *run, Term *term,
                              const Object *object) {
    g_autoptr(GPtrArray) pitches = term_symbols(analysis->terms, term, TRAIT_PITCH);
    for (guint i = 0; i < pitches->len; i++) {
        const Object *owner = ((const Term *)pitches->pdata[i])->symbol->owner;
        if (owner && sample(analysis, run, owner->pitch) != sample(analysis, run, object->pitch) &&
            is_made_of_width(analysis->terms, owner->row_bytes, object))
            return true;
    }
    return false;
}

static bool is_shaped_by_pitch(const KernelRun *run, const Access *access) {
    unsigned traits = access->guard->traits;
    for (int axis = 0; axis < 3; axis++)
        traits |= run->launch->grid[axis]->traits | run->launch->block[axis]->traits;
    return traits & TRAIT_PITCH;
}

static bool steps_by(Term *offset, int64_t bytes) {
    for (int i = 0; i < term_part_count(offset); i++)
        if (term_factor(offset, i) == bytes)
            return true;
    return false;
}

// A buffer that was sized without a pitch has no room for one.
static PitchFault plain_fault(Analysis *analysis, const KernelRun *run, const Access *access,
                              Witness *witness, int64_t *pitch) {
    Terms *terms = analysis->terms;
    Term *size = run_size_of(run, access->object);
    g_autoptr(GPtrArray) pitches = term_symbols(terms, access->offset, TRAIT_PITCH);
    const Object *owner = pitches->len ? ((const Term *)pitches->pdata[0])->symbol->owner : NULL;
    Access sampled = *access;
    sampled.offset = with_real_pitches(analysis, run, access->offset);
    sampled.guard = with_real_pitches(analysis, run, access->guard);
    if (!owner || !size || !access->object->size || !term_is_constant(size) ||
        run->is_grid_assumed || run->is_block_assumed ||
        (sampled.offset->traits & TRAITS_UNCERTAIN) ||
        (access->object->size->traits & TRAIT_PITCH) ||
        is_bounded_by_unknown(terms, sampled.guard, sampled.offset) ||
        !find_witness(analysis, run, &sampled, term_le(terms, size, sampled.offset), witness))
        return PITCH_RIGHT;
    witness->access = access;
    *pitch = sample(analysis, run, owner->pitch);
    return PITCH_ON_PLAIN;
}

// A kernel that halves an image steps by two rows, but also reads the row between.
static bool reaches_single_rows(Terms *terms, const KernelRun *run, const Object *object) {
    for (guint i = 0; i < run->accesses->len; i++) {
        const Access *access = run->accesses->pdata[i];
        Term *row =
            term_sub(terms, access->offset, term_parts_without(terms, access->offset, TRAIT_PITCH));
        if (access->object == object && term_common_factor(row) == PITCH_ALIGNMENT)
            return true;
    }
    return false;
}

// Whether the kernel is given the object's pitch, and never so much as names it.
static bool is_pitch_unused(const Launch *launch, const Object *object) {
    bool is_given = false;
    for (int i = 0; i < launch->kernel->parameter_count; i++) {
        if (!(launch->arguments[i]->traits & TRAIT_PITCH) || launch->arguments[i] != object->pitch)
            continue;
        if (function_names_variable(launch->kernel, launch->kernel->parameters[i]))
            return false;
        is_given = true;
    }
    return is_given;
}

// A loaded index may be any valid one, such as that of the second row's start.
static PitchFault loaded_index_fault(Analysis *analysis, const KernelRun *run, const Access *access,
                                     Witness *witness, int64_t *pitch) {
    const Object *object = access->object;
    int64_t width = sample(analysis, run, object->row_bytes);
    *pitch = sample(analysis, run, object->pitch);
    *pitch += *pitch == width ? PITCH_ALIGNMENT : 0;
    if (!(access->offset->traits & TRAIT_DATA) || (access->offset->traits & TRAIT_PITCH) ||
        object->rows == analysis->terms->one || !is_pitch_unused(run->launch, object) ||
        !find_witness(
            analysis, run, access,
            term_eq(analysis->terms, access->offset, term_constant(analysis->terms, width)),
            witness)) {
        access_settle(access, QUESTION_BOUNDS, PRESUMED_FRIENDLY_NUMBERS);
        return PITCH_RIGHT;
    }
    return PITCH_IGNORED;
}

PitchFault access_pitch_fault(Analysis *analysis, const KernelRun *run, const Access *access,
                              Witness *witness, int64_t *pitch) {
    Terms *terms = analysis->terms;
    const Object *object = access->object;
    if (access->offset->traits & TRAIT_REAL)
        return PITCH_RIGHT;
    if (!object->pitch && (access->offset->traits & TRAIT_PITCH))
        return plain_fault(analysis, run, access, witness, pitch);
    if (!object->pitch || !run->host)
        return PITCH_RIGHT;
    if (!is_made_of_width(terms, access->offset, object))
        return loaded_index_fault(analysis, run, access, witness, pitch);
    *pitch = sample(analysis, run, object->pitch);
    int64_t width = sample(analysis, run, object->row_bytes),
            rows = sample(analysis, run, object->rows);
    if (*pitch >= INT32_MAX || rows >= INT32_MAX)
        return PITCH_RIGHT;
    Access sampled = *access;
    sampled.offset = with_sample_sizes(analysis, with_real_pitches(analysis, run, access->offset));
    sampled.guard = with_sample_sizes(analysis, with_real_pitches(analysis, run, access->guard));
    Term *in_row = term_parts_without(terms, access->offset, TRAIT_PITCH),
         *row = term_sub(terms, access->offset, in_row);
    Term *is_past_first_row = term_ne(
        terms, with_sample_sizes(analysis, with_real_pitches(analysis, run, row)), terms->zero);
    int64_t step = term_common_factor(row);

    // A width that the launch has no part in may well be larger than its sample.
    Term *own_width = substitute(run->sizes, object->row_bytes);
    bool is_width_apart = !term_is_constant(own_width) &&
                          !term_shares_symbol(terms, term_add(terms, access->offset, access->guard),
                                              own_width, SIZE_TRAITS);
    PitchFault fault = PITCH_ROW_TOO_LONG;
    Term *column = with_sample_sizes(analysis, in_row);
    Term *shows = term_le(terms, term_constant(terms, *pitch), column);
    if (row == terms->zero) {
        // Nothing promises that a row which is already aligned gets no padding.
        if (*pitch == width)
            *pitch += PITCH_ALIGNMENT;
        if (rows == 1 || is_shaped_by_pitch(run, access) ||
            (is_width_apart && !steps_by(sampled.offset, width)) ||
            (steps_by(sampled.offset, *pitch) && !steps_by(sampled.offset, width)))
            return PITCH_RIGHT;
        fault = PITCH_IGNORED;
        // Threads that merely round the first row up stay in its padding.
        shows =
            term_le(terms, term_constant(terms, steps_by(sampled.offset, width) ? width : *pitch),
                    sampled.offset);
    } else if (has_foreign_pitch(analysis, run, row, object)) {
        fault = PITCH_FOREIGN;
        shows = is_past_first_row;
    } else if (step % PITCH_ALIGNMENT != 0) {
        fault = PITCH_DIVIDED;
        shows = term_ne(terms,
                        term_mod(terms,
                                 with_sample_sizes(analysis, with_real_pitches(analysis, run, row)),
                                 term_constant(terms, *pitch)),
                        terms->zero);
    } else if (step > PITCH_ALIGNMENT &&
               MAX(access->size, object->element_size) * PITCH_ALIGNMENT % step == 0) {
        if ((run->is_grid_assumed || run->picked) && reaches_single_rows(terms, run, object))
            return PITCH_RIGHT;
        fault = PITCH_AS_ELEMENTS;
        shows = run->is_grid_assumed
                    ? is_past_first_row
                    : term_le(terms, term_constant(terms, *pitch * rows), sampled.offset);
    } else if (ABS(term_offset(column)) >= width && width > WIDEST_STENCIL * access->size &&
               term_part_count(column) && term_factor(column, 0) > 0) {
        // A neighbouring row is reached by adding the width.
        fault = PITCH_IGNORED;
        shows = term_offset(column) < 0 ? term_lt(terms, column, terms->zero)
                                        : term_le(terms, term_constant(terms, width), column);
    } else if (run->is_grid_assumed || run->is_block_assumed || is_width_apart ||
               is_bounded_by_unknown(terms, access->guard, in_row)) {
        return PITCH_RIGHT;
    }
    if (!find_witness(analysis, run, &sampled, shows, witness))
        return PITCH_RIGHT;
    witness->access = access;
    return fault;
}

static PitchFault flat_fault(Analysis *analysis, const Event *event, const Pointer *side,
                             const Pointer *other) {
    Terms *terms = analysis->terms;
    const Object *object = side->object;
    Term *end = term_add(terms, side->offset, event->transfer->bytes);
    if (!object->pitch || object->rows == terms->one ||
        (!is_made_of_width(terms, end, object) &&
         presume(analysis, PRESUMED_FRIENDLY_NUMBERS, event->span)))
        return PITCH_RIGHT;
    if (!(end->traits & TRAIT_PITCH))
        return size_exceeds(analysis, end, object->row_bytes, event->path, true) ? PITCH_IGNORED
                                                                                 : PITCH_RIGHT;
    // Padding and all may be copied only to memory that has room for it.
    return other->object && !other->object->pitch &&
                   other->object->size == term_mul(terms, object->row_bytes, object->rows) &&
                   event->transfer->bytes == object->size
               ? PITCH_IGNORED
               : PITCH_RIGHT;
}

PitchFault transfer_pitch_fault(Analysis *analysis, const Event *event, bool is_destination) {
    Terms *terms = analysis->terms;
    const Transfer *transfer = event->transfer;
    const Pointer *side = is_destination ? &transfer->to : &transfer->from;
    const Object *object = side->object;
    Term *pitch = is_destination ? transfer->to_pitch : transfer->from_pitch;
    if (!transfer->rows)
        return object ? flat_fault(analysis, event, side,
                                   is_destination ? &transfer->from : &transfer->to)
                      : PITCH_RIGHT;
    if (!pitch || !object || transfer->rows == terms->one)
        return PITCH_RIGHT;
    // A small stride gathers from within one row.
    if (object->pitch &&
        term_sub(terms, term_mul(terms, pitch, transfer->rows), object->row_bytes)->high <= 0)
        return PITCH_RIGHT;
    if (object->pitch && is_made_of_width(terms, pitch, object)) {
        if (!(pitch->traits & TRAIT_PITCH) &&
            (pitch == object->row_bytes ||
             sample(analysis, NULL, pitch) != sample(analysis, NULL, object->pitch)))
            return PITCH_IGNORED;
        if (has_foreign_pitch(analysis, NULL, pitch, object))
            return PITCH_FOREIGN;
        if (term_common_factor(pitch) % PITCH_ALIGNMENT && (pitch->traits & TRAIT_PITCH))
            return PITCH_DIVIDED;
        if (pitch == term_scale(terms, object->pitch, transfer->element_size) &&
            transfer->element_size > 1 && transfer->rows == object->rows)
            return PITCH_AS_ELEMENTS;
        if (size_exceeds(analysis, transfer->bytes, object->pitch, event->path, false))
            return PITCH_ROW_TOO_LONG;
    }
    if (!object->pitch && (pitch->traits & TRAIT_PITCH) && object->size &&
        !(object->size->traits & TRAIT_PITCH) &&
        sample(analysis, NULL, pitch) != sample(analysis, NULL, transfer->bytes) &&
        object->size == term_mul(terms, transfer->bytes, transfer->rows))
        return PITCH_ON_PLAIN;
    if (size_exceeds(analysis, transfer->bytes, pitch, event->path, false))
        return PITCH_BELOW_WIDTH;
    if (object->pitch && transfer->element_size > 1 && !transfer->was_scaled &&
        term_scale(terms, transfer->bytes, transfer->element_size) == object->row_bytes)
        return PITCH_WIDTH_IN_ELEMENTS;
    return PITCH_RIGHT;
}
