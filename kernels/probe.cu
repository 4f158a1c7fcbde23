// Runs one kernel, then describes the GPU that it ran on.
#include "check.h"

__global__ void idle() {
}

int main() {
    idle<<<1, 1>>>();
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());

    cudaDeviceProp gpu;
    CHECK(cudaGetDeviceProperties(&gpu, 0));
    printf("gpu: %s\n", gpu.name);
    printf("architecture: sm_%d%d\n", gpu.major, gpu.minor);
    printf("reads pageable memory: %s\n", gpu.pageableMemoryAccess ? "yes" : "no");
    return 0;
}
