#include "lint/analysis/host/value_flow.h"

#include "lint/analysis/host/touch.h"
#include "lint/analysis/memory/contents.h"

typedef struct {
    Analysis *analysis;
    GArray *stains;
    GPtrArray *kernels; // that made stains
    bool needs_sure_use;
    const Event *last_read;
} Flow;

static Stain *stain_of(const Flow *flow, const Object *object) {
    for (guint i = 0; object && i < flow->stains->len; i++)
        if (g_array_index(flow->stains, Stain, i).object == object)
            return &g_array_index(flow->stains, Stain, i);
    return NULL;
}

static void clean(Flow *flow, const Object *object) {
    Stain *stain = stain_of(flow, object);
    if (stain)
        g_array_remove_index_fast(flow->stains, (guint)(stain - (Stain *)flow->stains->data));
}

static void spread(Flow *flow, Object *object, int64_t byte) {
    Stain *known = stain_of(flow, object), stain = {object, byte};
    if (!known)
        g_array_append_val(flow->stains, stain);
    else if (known->byte != byte)
        known->byte = -1;
}

// The conditions of a path that change from one iteration or thread to the next.
static Term *varying_tests(Terms *terms, Term *path) {
    Term *tests = terms->one;
    for (int i = 0; i < term_conjunct_count(path); i++)
        if (term_conjunct(path, i)->traits & TRAITS_VARYING)
            tests = term_and(terms, tests, term_conjunct(path, i));
    return tests;
}

static bool is_chosen_by_data(Terms *terms, Term *path) {
    g_autoptr(GPtrArray) values = term_symbols(terms, path, TRAITS_UNCERTAIN);
    for (guint i = 0; i < values->len; i++)
        if (((const Term *)values->pdata[i])->traits & TRAIT_COUNTER)
            return true;
    return false;
}

static bool reads_stain(const Flow *flow, const Touch *touch) {
    Analysis *analysis = flow->analysis;
    Terms *terms = analysis->terms;
    const Event *event = touch->event;
    const Stain *stain = touch->writes ? NULL : stain_of(flow, touch->object);
    if (stain && flow->needs_sure_use && event->kind == EVENT_READ &&
        is_chosen_by_data(terms, event->path))
        return false;
    if (!stain || stain->byte < 0 || (event->transfer && event->transfer->rows))
        return stain != NULL;
    Term *into = term_sub(terms, term_constant(terms, stain->byte), touch->offset);
    Term *covers = term_and(
        terms,
        term_and(terms, term_le(terms, terms->zero, into), term_lt(terms, into, touch->size)),
        varying_tests(terms, touch->guard));
    return SOLVE(analysis->solver, NULL, with_sample_sizes(analysis, covers)) == ANSWER_YES;
}

bool launch_exposes_data(const Launch *launch) {
    bool writes = false;
    for (guint i = 0; i < launch->uses->len; i++) {
        const Use *use = launch->uses->pdata[i];
        if (use->escapes || use->object->is_indirect ||
            (use->read && (use->read->offset->traits & TRAIT_DATA)) ||
            (use->write && (use->write->offset->traits & TRAIT_DATA)))
            return true;
        writes |= use->write != NULL;
    }
    return !writes || !launch->is_fully_known;
}

// A kernel that runs again on clean inputs replaces what its warm-up wrote.
static bool replaces(const Flow *flow, const Touch *touch) {
    const Event *event = touch->event;
    if (event->launch)
        return g_ptr_array_find(flow->kernels, event->launch->kernel, NULL);
    const Object *object = touch->object;
    if (event->transfer && event->transfer->rows)
        return event->transfer->rows == object->rows;
    return term_is_false(touch->offset) && (touch->size == object->size || !object->size);
}

static int64_t byte_after(const Flow *flow, const Transfer *transfer) {
    const Stain *stain = transfer ? stain_of(flow, transfer->from.object) : NULL;
    if (!stain || stain->byte < 0 || transfer->rows)
        return -1;
    Term *shift = term_sub(flow->analysis->terms, transfer->to.offset, transfer->from.offset);
    return term_is_constant(shift) ? stain->byte + shift->value : -1;
}

static bool can_reach_stain(const Flow *flow, const Launch *launch) {
    for (guint i = 0; i < launch->reachable->len; i++)
        if (stain_of(flow, launch->reachable->pdata[i]))
            return true;
    return false;
}

// Returns whether the event uses a stain.
static bool follow(Flow *flow, const Event *event) {
    if (event->kind == EVENT_RELEASE)
        clean(flow, event->pointer.object);
    // A call whose range is known reads no more than that.
    if (event->kind == EVENT_EXPOSE)
        return !flow->needs_sure_use && stain_of(flow, event->pointer.object) &&
               !(flow->last_read && span_same_start(flow->last_read->span, event->span));
    if (event->kind == EVENT_READ && event->bytes)
        flow->last_read = event;
    if (event->kind != EVENT_READ && !event_is_work(event))
        return false;
    if (event->launch && !event->launch->is_fully_known && can_reach_stain(flow, event->launch))
        return true;
    g_autoptr(GArray) touches = event_touches(flow->analysis, event);
    bool is_stained = false;
    for (guint i = 0; i < touches->len; i++)
        is_stained |= reads_stain(flow, &g_array_index(touches, Touch, i));
    if (is_stained && (event->launch     ? launch_exposes_data(event->launch)
                       : event->transfer ? !event->transfer->to.object &&
                                               !transfer_says_device(event->transfer, true)
                                         : true))
        return true;
    if (is_stained && event->launch)
        g_ptr_array_add(flow->kernels, (void *)event->launch->kernel);
    int64_t byte = byte_after(flow, event->transfer);
    for (guint i = 0; i < touches->len; i++) {
        const Touch *touch = &g_array_index(touches, Touch, i);
        if (touch->writes && is_stained)
            spread(flow, touch->object, byte);
        else if (touch->writes && replaces(flow, touch))
            clean(flow, touch->object);
    }
    return false;
}

static bool outlives_walk(const HostWalk *walk, const Object *object) {
    if (object->space == SPACE_UNKNOWN)
        return true;
    return !g_str_equal(walk->root->name, "main") && !object_is_local(object);
}

bool reaches_a_use(Analysis *analysis, const HostWalk *walk, guint index, const GArray *stains,
                   UseKind kind) {
    g_autoptr(GArray) live = g_array_new(FALSE, FALSE, sizeof(Stain));
    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    Flow flow = {analysis, live, kernels, kind == USE_SURE, NULL};
    for (guint i = 0; i < stains->len; i++)
        spread(&flow, g_array_index(stains, Stain, i).object, g_array_index(stains, Stain, i).byte);
    const Event *first = walk->events->pdata[index];
    if (first->launch)
        g_ptr_array_add(kernels, (void *)first->launch->kernel);
    for (guint i = index + 1; i < walk->events->len && live->len; i++)
        if (follow(&flow, walk->events->pdata[i]))
            return true;
    for (guint i = 0; i < live->len && kind != USE_SURE; i++)
        if (kind == USE_OR_KEPT || outlives_walk(walk, g_array_index(live, Stain, i).object))
            return true;
    return false;
}
