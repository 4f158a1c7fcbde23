// A grid barrier separates the writes from the reads.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void mirror(int *a, int *b) {
    cg::grid_group grid = cg::this_grid();
    int i = grid.thread_rank();
    a[i] = i;
    grid.sync();
    b[i] = a[(i + 64) % 256];
}
void run(int *a, int *b) {
    void *args[] = {&a, &b};
    cudaLaunchCooperativeKernel((void *)mirror, dim3(4), dim3(64), args);
}
