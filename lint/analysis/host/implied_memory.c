#include "lint/analysis/host/implied_memory.h"

#include "lint/analysis/kernel/witness.h"

// Pinned memory that is copied from is not also meant for kernels, nor is managed memory copied
// with a direction.
enum { PAGEABLE = 1, STAGING = 2, MAPPED = 4, MANAGED = 8, DEVICE = 16, MOST_CLAIMS = 32 };

typedef struct {
    Analysis *analysis;
    Arena *arena;
    GHashTable *claims; // Object to its list of Claim; NULL once unseen code may have changed it
    GArray *found;
} ClaimTracker;

static unsigned spaces_of(const Claim *claim) {
    static const unsigned spaces[] = {[CLAIM_HOST_SIDE] = PAGEABLE | STAGING,
                                      [CLAIM_DEVICE_SIDE] = DEVICE,
                                      [CLAIM_FILL] = MAPPED | MANAGED | DEVICE,
                                      [CLAIM_HOST_ACCESS] = PAGEABLE | STAGING | MAPPED | MANAGED,
                                      [CLAIM_KERNEL_ACCESS] = MAPPED | MANAGED | DEVICE};
    if (claim->kind != CLAIM_RELEASE)
        return spaces[claim->kind];
    Space family = claim->event->family;
    return family == SPACE_HOST     ? PAGEABLE
           : family == SPACE_PINNED ? STAGING | MAPPED
                                    : MANAGED | DEVICE;
}

// A flag may tell the code where the buffer lives. A test of a size, or for null, does not.
static bool adds_no_flag(Term *path, Term *other) {
    for (int i = 0; i < term_conjunct_count(path); i++) {
        const Term *test = term_conjunct(path, i);
        bool is_plain = test->kind == TERM_AT_MOST_ZERO ||
                        (test->kind == TERM_NONZERO && (test->args[0]->traits & TRAIT_ADDRESS));
        if (!is_plain && !term_has_conjunct(other, test))
            return false;
    }
    return true;
}

static bool can_both_hold(Analysis *analysis, const Claim *earlier, const Claim *later) {
    Term *first = earlier->event->path, *second = later->event->path;
    return adds_no_flag(first, second) && adds_no_flag(second, first) &&
           SOLVE(analysis->solver, NULL, first, second) != ANSWER_NO &&
           event_can_happen(analysis, later->event);
}

static bool is_from_elsewhere(const Object *object) {
    return object && object->space == SPACE_UNKNOWN && !object->origin && !object->is_indirect &&
           !(object->base->traits & TRAIT_GUESS);
}

static bool is_copy_side(const Claim *claim) {
    return claim->kind == CLAIM_HOST_SIDE || claim->kind == CLAIM_DEVICE_SIDE;
}

static void add_claim(ClaimTracker *search, Claim claim) {
    Object *object = claim.pointer.object;
    if (!is_from_elsewhere(object))
        return;
    if (!g_hash_table_contains(search->claims, object))
        g_hash_table_insert(search->claims, object, arena_list(search->arena));
    GPtrArray *claims = g_hash_table_lookup(search->claims, object);
    if (!claims)
        return;
    bool is_new = true;
    for (guint i = 0; i < claims->len; i++) {
        const Claim *earlier = claims->pdata[i];
        is_new &= earlier->kind != claim.kind || earlier->event->path != claim.event->path;
        if ((spaces_of(earlier) & spaces_of(&claim)) ||
            !can_both_hold(search->analysis, earlier, &claim))
            continue;
        // A copy says outright where a buffer lives, so the other use is the likelier slip.
        bool blames_earlier = earlier->kind == CLAIM_KERNEL_ACCESS && is_copy_side(&claim) &&
                              claim.event->transfer->from.object != object;
        Contradiction found = {blames_earlier ? *earlier : claim,
                               blames_earlier ? claim : *earlier};
        g_array_append_val(search->found, found);
        return;
    }
    if (is_new && claims->len < MOST_CLAIMS)
        g_ptr_array_add(claims, arena_copy(search->arena, &claim, sizeof claim));
}

static void add_transfer(ClaimTracker *search, const Event *event) {
    const Transfer *transfer = event->transfer;
    guint found = search->found->len;
    if (transfer->is_fill)
        add_claim(search, (Claim){CLAIM_FILL, event, transfer->to});
    // A wrong direction is one slip, though it contradicts both sides.
    for (int is_source = 0;
         is_source < 2 && transfer->direction != DIRECTION_DEFAULT && found == search->found->len;
         is_source++)
        add_claim(search, (Claim){transfer_says_device(transfer, !is_source) ? CLAIM_DEVICE_SIDE
                                                                             : CLAIM_HOST_SIDE,
                                  event, is_source ? transfer->from : transfer->to});
}

static void add_launch(ClaimTracker *search, const Event *event) {
    const Launch *launch = event->launch;
    for (guint i = 0; i < launch->uses->len; i++) {
        const Use *use = launch->uses->pdata[i];
        const Access *access = use->read ? use->read : use->write;
        if (access && is_from_elsewhere(use->object) &&
            term_is_true(launch_points_to(launch, use->object, access)) &&
            depends_on_sizes_alone(launch, access->guard))
            add_claim(search, (Claim){CLAIM_KERNEL_ACCESS, event, {use->object, NULL, NULL}});
    }
}

GArray *find_contradictions(Analysis *analysis, const HostWalk *walk) {
    Arena *arena = arena_new();
    ClaimTracker search = {analysis, arena, arena_table(arena),
                           g_array_new(FALSE, FALSE, sizeof(Contradiction))};
    for (guint i = 0; i < walk->events->len; i++) {
        const Event *event = walk->events->pdata[i];
        if (event->kind == EVENT_REGISTER)
            g_hash_table_insert(search.claims, event->pointer.object, NULL);
        else if (event_kind_is_access_or_release(event->kind) && !event->takes_device_memory)
            add_claim(&search,
                      (Claim){event->kind == EVENT_RELEASE ? CLAIM_RELEASE : CLAIM_HOST_ACCESS,
                              event, event->pointer});
        else if (event->transfer)
            add_transfer(&search, event);
        else if (event->launch)
            add_launch(&search, event);
        for (int j = 0; j < event->region_count; j++)
            add_claim(&search, (Claim){CLAIM_KERNEL_ACCESS, event, event->regions[j].pointer});
    }
    arena_free(arena);
    return search.found;
}

static bool ends_at(Analysis *analysis, const Use *use, const Access *access, Term *bytes) {
    Terms *terms = analysis->terms;
    Term *end = access ? substitute(use->run->sizes, bytes) : NULL;
    if (!end || !term_is_constant(end) || (access->offset->traits & TRAITS_UNCERTAIN))
        return false;
    Term *reach = term_plus(terms, access->offset, access->size);
    return SOLVE(analysis->solver, NULL, term_eq(terms, reach, end), access->guard) == ANSWER_YES &&
           SOLVE(analysis->solver, NULL, term_lt(terms, end, reach), access->guard) == ANSWER_NO;
}

static bool covers(Analysis *analysis, const Event *event, const Object *object, Term *bytes) {
    const Transfer *transfer = event->transfer;
    if (transfer)
        return transfer->was_scaled && !transfer->rows && transfer->bytes == bytes &&
               (transfer->to.object == object || transfer->from.object == object);
    for (guint i = 0; event->launch && i < event->launch->uses->len; i++) {
        const Use *use = event->launch->uses->pdata[i];
        if (use->object == object)
            return ends_at(analysis, use, use->write, bytes) ||
                   ends_at(analysis, use, use->read, bytes);
    }
    return false;
}

const Event *find_count_in_elements(Analysis *analysis, const HostWalk *walk, const Event *event,
                                    const Pointer *side) {
    const Transfer *transfer = event->transfer;
    if (!is_from_elsewhere(side->object) || !term_is_false(side->offset) || transfer->rows ||
        transfer->was_scaled || transfer->element_size <= 1 ||
        term_common_factor(transfer->bytes) % transfer->element_size == 0)
        return NULL;
    Term *whole = term_scale(analysis->terms, transfer->bytes, transfer->element_size);
    for (guint i = 0; i < walk->events->len; i++)
        if (covers(analysis, walk->events->pdata[i], side->object, whole))
            return walk->events->pdata[i];
    return NULL;
}
