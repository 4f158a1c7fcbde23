#include "lint/analysis/schedule/vector_clocks.h"

#include <string.h>

enum { KEPT_JOINS = 1024 };

typedef struct Brought {
    Tick own[PLANE_COUNT];
    int entry;
    struct Brought *earlier;
} Brought;

typedef struct {
    const Tick *a, *b, *result;
    int first, end;
} Join;

struct Clocks {
    Arena *arena;
    int width;
    Tick *zero, *scratch;
    Brought *spare;
    int64_t work;
    Join joins[KEPT_JOINS];
};

Clocks *clocks_new(Arena *arena, int width) {
    Clocks *clocks = ARENA_NEW(arena, Clocks);
    clocks->arena = arena;
    clocks->width = width;
    clocks->zero = ARENA_ARRAY(arena, Tick, width);
    clocks->scratch = ARENA_ARRAY(arena, Tick, width);
    return clocks;
}

int64_t clocks_work(const Clocks *clocks) {
    return clocks->work;
}

Clock clock_zero(const Clocks *clocks) {
    Clock clock;
    for (Plane plane = 0; plane < PLANE_COUNT; plane++)
        clock.planes[plane] = clocks->zero;
    return clock;
}

static size_t bytes_of(const Clocks *clocks) {
    return sizeof(Tick) * (size_t)clocks->width;
}

// The scratch vector, as one of those given if it equals that.
static const Tick *keep_scratch(Clocks *clocks, const Tick *a, const Tick *b) {
    clocks->work += clocks->width;
    if (!memcmp(clocks->scratch, a, bytes_of(clocks)))
        return a;
    if (!memcmp(clocks->scratch, b, bytes_of(clocks)))
        return b;
    return arena_copy(clocks->arena, clocks->scratch, bytes_of(clocks));
}

static const Tick *join(Clocks *clocks, const Tick *a, const Tick *b, int first, int end) {
    if (a == b || b == clocks->zero)
        return a;
    uintptr_t hash = ((uintptr_t)a * 31 + (uintptr_t)b + (uintptr_t)first) * 0x9e3779b97f4a7c15;
    Join *kept = &clocks->joins[(hash >> 32) % KEPT_JOINS];
    if (kept->a == a && kept->b == b && kept->first == first && kept->end == end)
        return kept->result;
    Tick *restrict sum = memcpy(clocks->scratch, a, bytes_of(clocks));
    for (int i = first; i < end; i++)
        sum[i] = MAX(sum[i], b[i]);
    // The work must not depend on where the vectors lie, so only a new one counts.
    int64_t work = clocks->work;
    *kept = (Join){a, b, keep_scratch(clocks, b, a), first, end};
    clocks->work = kept->result == a || kept->result == b ? work : clocks->work;
    return kept->result;
}

void clock_join(Clocks *clocks, Clock *clock, const Clock *other) {
    for (Plane plane = 0; plane < PLANE_COUNT; plane++)
        clock->planes[plane] =
            join(clocks, clock->planes[plane], other->planes[plane], 0, clocks->width);
}

void clock_promote(Clocks *clocks, Clock *clock, Plane to, Plane from, int first, int end) {
    clock->planes[to] =
        join(clocks, clock->planes[to], clock->planes[from], first, MIN(end, clocks->width));
}

void clock_set(Clocks *clocks, Clock *clock, int entry, Tick tick) {
    const Tick *order = clock->planes[PLANE_ORDER];
    memcpy(clocks->scratch, order, bytes_of(clocks));
    clocks->scratch[entry] = MAX(tick, order[entry]);
    clock->planes[PLANE_ORDER] = keep_scratch(clocks, order, order);
}

void gathering_add(Clocks *clocks, Gathering *gathering, const ThreadClock *clock,
                   bool is_order_only) {
    if (!gathering->joined.planes[0])
        gathering->joined = clock_zero(clocks);
    Brought *brought = clocks->spare ? clocks->spare : ARENA_NEW(clocks->arena, Brought);
    clocks->spare = brought->earlier;
    *brought = (Brought){.entry = clock->entry, .earlier = gathering->latest};
    gathering->latest = brought;
    for (Plane plane = 0; plane < (is_order_only ? PLANE_BLOCK : PLANE_COUNT); plane++) {
        brought->own[plane] = clock->own[plane];
        gathering->joined.planes[plane] = join(clocks, gathering->joined.planes[plane],
                                               clock->others.planes[plane], 0, clocks->width);
    }
}

static const Tick *with_own_entries(Clocks *clocks, const Gathering *gathering, Plane plane) {
    const Tick *joined = gathering->joined.planes[plane];
    const Brought *brought = gathering->latest;
    while (brought && brought->own[plane] <= joined[brought->entry])
        brought = brought->earlier;
    if (!brought)
        return joined;
    memcpy(clocks->scratch, joined, bytes_of(clocks));
    for (; brought; brought = brought->earlier)
        clocks->scratch[brought->entry] = MAX(clocks->scratch[brought->entry], brought->own[plane]);
    const Tick *order = gathering->joined.planes[PLANE_ORDER];
    return keep_scratch(clocks, order, order);
}

Clock gathering_clock(Clocks *clocks, Gathering *gathering) {
    if (!gathering->joined.planes[0])
        return clock_zero(clocks);
    for (Plane plane = 0; plane < PLANE_COUNT && gathering->latest; plane++)
        gathering->joined.planes[plane] = with_own_entries(clocks, gathering, plane);
    while (gathering->latest) {
        Brought *brought = gathering->latest;
        gathering->latest = brought->earlier;
        brought->earlier = clocks->spare;
        clocks->spare = brought;
    }
    return gathering->joined;
}
