#include <cooperative_groups.h>

struct Share {
    int rank, count;
};

__global__ void clear(float *a, int n, Share share) {
    auto grid = cooperative_groups::this_grid();
    for (int i = share.rank * grid.size() + grid.thread_rank(); i < n; i += share.count * grid.size())
        a[i] = 0;
}

void run(float *a, int n) {
    for (int rank = 0; rank < 2; rank++)
        clear<<<8, 256>>>(a, n, Share{rank, 2});
}
