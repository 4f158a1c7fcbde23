// A cooperative kernel syncs the block where it needs the grid.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void mirror(int *a, int *b) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i] = i; // want cross-block-race
    cg::this_thread_block().sync();
    b[i] = a[(i + 64) % 256];
}
void run(int *a, int *b) {
    void *args[] = {&a, &b};
    cudaLaunchCooperativeKernel((void *)mirror, dim3(4), dim3(64), args);
}
