// Only block 0 reaches a grid barrier.
#include <cooperative_groups.h>
__global__ void start(int *v) {
    if (blockIdx.x == 0)
        cooperative_groups::this_grid().sync(); // want divergent-barrier
    v[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}
void run(int *v) {
    void *args[] = {&v};
    cudaLaunchCooperativeKernel((void *)start, dim3(4), dim3(64), args);
}
