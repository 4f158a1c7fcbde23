#include "lint/analysis/host/touch.h"

enum { FIRST_ELEMENTS_BYTES = 32 };

static void add_kernel_touch(Terms *terms, GArray *touches, const Event *event, const Use *use,
                             bool writes) {
    const Access *access = writes ? use->write : use->read;
    if (!access)
        return;
    Touch touch = {event,
                   use->object,
                   access->offset,
                   term_constant(terms, access->size),
                   term_and(terms, access->guard, access->presumed),
                   writes,
                   access,
                   use->run};
    g_array_append_val(touches, touch);
}

static void add_touch(Terms *terms, GArray *touches, const Event *event, Pointer pointer,
                      Term *bytes, bool writes) {
    Touch touch = {event,
                   pointer.object,
                   pointer.offset,
                   bytes ? bytes : terms->one,
                   term_conjuncts_without(terms, event->path, TRAIT_OPAQUE | TRAIT_GUESS),
                   .writes = writes};
    if (pointer.object)
        g_array_append_val(touches, touch);
}

static Term *host_bytes(Terms *terms, const Event *event) {
    if (event->kind == EVENT_RELEASE || event->kind == EVENT_ALLOCATE)
        return event->pointer.object->size;
    return event->bytes ? event->bytes : term_constant(terms, event->size);
}

GArray *event_touches(Analysis *analysis, const Event *event) {
    Terms *terms = analysis->terms;
    GArray *touches = g_array_new(FALSE, FALSE, sizeof(Touch));
    if (event->pointer.object)
        add_touch(terms, touches, event, event->pointer, host_bytes(terms, event),
                  event->kind != EVENT_READ);
    g_autoptr(GArray) regions = event_regions(analysis, event);
    for (int writes = 0; writes < 2; writes++) {
        for (guint i = 0; event->launch && i < event->launch->uses->len; i++)
            add_kernel_touch(terms, touches, event, event->launch->uses->pdata[i], writes);
        for (guint i = 0; !event->launch && i < regions->len; i++) {
            const Region *region = &g_array_index(regions, Region, i);
            if (writes ? region->writes : region->reads)
                add_touch(terms, touches, event, region->pointer, region->bytes, writes);
        }
    }
    return touches;
}

static bool is_same_launch(const Launch *a, const Launch *b) {
    if (a->kernel != b->kernel)
        return false;
    for (int i = 0; i < a->kernel->parameter_count; i++)
        if (a->arguments[i] != b->arguments[i] && !ir_is_aggregate(a->kernel->parameters[i]->type))
            return false;
    return true;
}

static bool is_same_transfer(const Transfer *a, const Transfer *b) {
    return a->is_fill == b->is_fill && a->from.object == b->from.object &&
           (a->is_fill ? a->value == b->value
                       : a->from.offset == b->from.offset && a->to.offset == b->to.offset);
}

static bool write_the_same(const Touch *a, const Touch *b) {
    if (a->event->transfer && b->event->transfer)
        return is_same_transfer(a->event->transfer, b->event->transfer);
    if (!a->access || !b->access)
        return false;
    const Term *value = a->access->value;
    return (value && value == b->access->value && !value->traits) ||
           is_same_launch(a->event->launch, b->event->launch);
}

static bool is_signal(const Touch *touch) {
    return touch->access && (touch->access->kind == ACCESS_ATOMIC || touch->access->is_volatile);
}

// Each device has its own copy of a __device__ or __constant__ variable.
static bool are_of_one_copy(const Touch *a, const Touch *b) {
    const IrVariable *variable = a->object->variable;
    return !variable ||
           (variable->storage != STORAGE_DEVICE && variable->storage != STORAGE_CONSTANT) ||
           a->event->device == b->event->device;
}

// Two walks of kernels may have put different numbers for one unknown, or one for two.
static bool have_same_numbers(const Touch *a, const Touch *b) {
    if (!a->run || !b->run)
        return true;
    const Launch *first = a->event->launch, *second = b->event->launch;
    return (first->kernel != second->kernel || first->unknowns == second->unknowns) &&
           (!a->run->picked || !b->run->picked || g_str_equal(a->run->picked, b->run->picked));
}

static Term *with_picks(const Touch *a, const Touch *b, Term *term) {
    term = a->run ? substitute(a->run->sizes, term) : term;
    return b->run ? substitute(b->run->sizes, term) : term;
}

// A launch that repeats another shares its terms, but not its threads.
static Touch with_own_threads(Terms *terms, Touch touch) {
    g_autoptr(Substitution) rename = substitution_new(terms);
    g_autoptr(GPtrArray) indices =
        term_symbols(terms, term_add(terms, touch.offset, touch.guard), TRAITS_VARYING);
    for (guint i = 0; i < indices->len; i++) {
        Term *index = indices->pdata[i];
        substitution_bind(rename, index,
                          term_variable(terms, index->traits, index->low, index->high, NULL));
    }
    touch.offset = substitute(rename, touch.offset);
    touch.guard = substitute(rename, touch.guard);
    return touch;
}

// host[n - 1], after a copy of n elements: they meet at all but the least sizes.
static bool overlap_at_all_sizes(Analysis *analysis, Term *gap, Term *const *sizes) {
    Terms *terms = analysis->terms;
    if ((gap->traits | sizes[0]->traits | sizes[1]->traits) & ~(TRAITS_FREE | TRAIT_OPAQUE))
        return false;
    g_autoptr(GPtrArray) unknowns = term_symbols(terms, gap, TRAITS_UNCERTAIN);
    Term *are_ordinary = terms->one;
    for (guint i = 0; i < unknowns->len; i++)
        are_ordinary =
            term_and(terms, are_ordinary, term_lt(terms, terms->one, unknowns->pdata[i]));
    return SOLVE(analysis->solver, NULL, are_ordinary) == ANSWER_YES &&
           SOLVE(analysis->solver, NULL, are_ordinary,
                 term_or(terms, term_le(terms, sizes[1], gap),
                         term_le(terms, gap, term_scale(terms, sizes[0], -1)))) == ANSWER_NO;
}

static bool overlap(Analysis *analysis, const Touch *a, const Touch *b, Term *condition) {
    Terms *terms = analysis->terms;
    Term *gap = with_picks(a, b, term_sub(terms, a->offset, b->offset));
    Term *sizes[] = {with_picks(a, b, a->size), with_picks(a, b, b->size)};
    if ((gap->traits & TRAITS_UNCERTAIN) && overlap_at_all_sizes(analysis, gap, sizes))
        return SOLVE(analysis->solver, NULL, with_picks(a, b, term_and(terms, a->guard, b->guard)),
                     condition) == ANSWER_YES;
    if (gap->traits & TRAITS_UNCERTAIN & ~TRAIT_PITCH)
        return !presume(analysis, PRESUMED_FRIENDLY_NUMBERS, b->event->span);
    // A length that is not known covers its first elements, and one that was guessed its first
    // byte.
    for (int i = 0; i < 2; i++)
        if (sizes[i]->traits & TRAITS_UNCERTAIN)
            sizes[i] = sizes[i]->traits & TRAITS_UNCERTAIN & ~(TRAITS_FREE | TRAIT_OPAQUE)
                           ? terms->one
                           : term_min(terms, sizes[i], term_constant(terms, FIRST_ELEMENTS_BYTES));
    return SOLVE(analysis->solver, NULL, term_lt(terms, gap, sizes[1]),
                 term_lt(terms, term_scale(terms, sizes[0], -1), gap),
                 with_picks(a, b, term_and(terms, a->guard, b->guard)), condition) == ANSWER_YES;
}

static bool is_plain(const Touch *touch) {
    return !touch->access || !((touch->offset->traits | touch->guard->traits) & TRAITS_UNCERTAIN &
                               ~(TRAIT_PITCH | TRAIT_PARAMETER | TRAIT_INPUT));
}

static bool has_unknowns(const Touch *touch) {
    return (touch->offset->traits | touch->guard->traits) & TRAITS_UNCERTAIN;
}

static bool is_upper_bound(Term *test) {
    Term *excess = test->kind == TERM_AT_MOST_ZERO ? test->args[0] : NULL;
    for (int i = 0; excess && i < term_part_count(excess); i++)
        if ((term_part(excess, i)->traits & TRAITS_VARYING) && term_factor(excess, i) < 0)
            return false;
    return excess;
}

// As in `if (i >= first)`: an unknown number says where the kernel's part starts.
static bool starts_at_unknown(const Touch *touch) {
    for (int i = 0; touch->access && i < term_conjunct_count(touch->guard); i++) {
        Term *test = term_conjunct(touch->guard, i);
        if ((test->traits & TRAITS_VARYING) && (test->traits & (TRAITS_FREE | TRAIT_OPAQUE)) &&
            !(test->traits & TRAIT_DATA) && !is_upper_bound(test))
            return true;
    }
    return false;
}

bool touches_collide(Analysis *analysis, const Touch *earlier, const Touch *later) {
    Terms *terms = analysis->terms;
    if (earlier->object != later->object || earlier->object->is_indirect ||
        (!earlier->writes && !later->writes) ||
        (earlier->writes && later->writes && write_the_same(earlier, later)) ||
        !are_of_one_copy(earlier, later))
        return false;
    if (is_signal(earlier) && is_signal(later))
        return (earlier->access->is_volatile || later->access->is_volatile) &&
               !presume(analysis, PRESUMED_HAND_OFF, later->event->span);
    // Two kernels that each choose their elements by the data may well choose different ones.
    if (later->writes && !is_plain(earlier) && !is_plain(later))
        return !presume(analysis, PRESUMED_INDEX_TABLE, later->event->span);
    if ((starts_at_unknown(earlier) || starts_at_unknown(later)) &&
        earlier->guard != later->guard && later->event->stream)
        return !presume(analysis, PRESUMED_FRIENDLY_NUMBERS, later->event->span);
    Touch other =
        earlier->run && earlier->run == later->run ? with_own_threads(terms, *later) : *later;
    if (have_same_numbers(earlier, later))
        return overlap(analysis, earlier, &other, terms->one);
    // Whatever the numbers, ranges meet if both start with the buffer.
    return (!has_unknowns(earlier) && !has_unknowns(later) &&
            overlap(analysis, earlier, &other, term_eq(terms, earlier->offset, terms->zero))) ||
           !presume(analysis, PRESUMED_FRIENDLY_NUMBERS, later->event->span);
}
