#include <cooperative_groups.h>

__global__ void clear(int *counts, unsigned n) {
    unsigned i = cooperative_groups::this_grid().thread_rank();
    counts[i] = 0; // want out-of-bounds
}

void run(int *counts, unsigned n) { clear<<<(n + 255) / 256, 256>>>(counts, n); }
