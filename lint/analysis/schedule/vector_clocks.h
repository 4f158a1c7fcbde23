// Vector clocks with scopes and proxies. A vector never changes, so the threads that leave one
// barrier share it, and each keeps its own entry apart.
#pragma once

#include "lint/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint16_t Tick;

// Each plane says, for every thread, up to which tick its accesses are known to be:
typedef enum {
    PLANE_ORDER,    // over
    PLANE_BLOCK,    // visible to their block
    PLANE_CLUSTER,  // visible to their cluster
    PLANE_GRID,     // visible to the grid
    PLANE_PROXY,    // behind a fence of the async proxy
    PLANE_ACQUIRED, // newer than anything in the cache of the block that knows it
    PLANE_COUNT,
} Plane;

typedef struct {
    const Tick *planes[PLANE_COUNT];
} Clock;

// What one thread knows.
typedef struct {
    Clock others;
    Tick own[PLANE_COUNT];
    int entry; // its place in the vectors
} ThreadClock;

// The join of the clocks that are brought to a barrier or a cell. It starts as zeros.
typedef struct {
    Clock joined;
    struct Brought *latest; // the own entries that `joined` still lacks
} Gathering;

typedef struct Clocks Clocks;

Clocks *clocks_new(Arena *arena, int width);
// The entries that have been written or compared so far.
int64_t clocks_work(const Clocks *clocks);
Clock clock_zero(const Clocks *clocks);

static inline bool clock_covers(const ThreadClock *clock, Plane plane, int entry, Tick tick) {
    return (entry == clock->entry ? clock->own[plane] : clock->others.planes[plane][entry]) >= tick;
}

void clock_join(Clocks *clocks, Clock *clock, const Clock *other);
// Raises plane `to` to plane `from`, for the entries from `first` up to `end`.
void clock_promote(Clocks *clocks, Clock *clock, Plane to, Plane from, int first, int end);
void clock_set(Clocks *clocks, Clock *clock, int entry, Tick tick);

// With `is_order_only`, it makes nothing visible.
void gathering_add(Clocks *clocks, Gathering *gathering, const ThreadClock *clock,
                   bool is_order_only);
Clock gathering_clock(Clocks *clocks, Gathering *gathering);
