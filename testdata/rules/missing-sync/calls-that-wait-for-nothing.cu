// Ranges, queries, prefetches and fills of device memory leave the kernel running.
#include <nvtx3/nvToolsExt.h>
__global__ void answer(int *out) { *out = 42; }
int run(cudaEvent_t start, cudaEvent_t stop) {
    int *out, *scratch, *pooled;
    size_t left, total;
    cudaMallocManaged(&out, sizeof(int));
    cudaMalloc(&scratch, 512);
    cudaMallocAsync(&pooled, 256, 0);
    nvtxRangePushA("answer");
    answer<<<1, 1>>>(out);
    nvtxRangePop();
    cudaMemGetInfo(&left, &total);
    cudaMemset(scratch, 0, 256);
    cudaMemcpy(scratch + 64, scratch, 256, cudaMemcpyDeviceToDevice);
    cudaStreamQuery(0);
    cudaFree(pooled);
    cudaFree(nullptr);
    return *out; // want missing-sync
}
