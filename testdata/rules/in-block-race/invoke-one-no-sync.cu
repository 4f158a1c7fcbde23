// flags: -arch=sm_90
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void subtract_total(const int *in, int *out, int n) {
    __shared__ int total;
    cg::thread_block block = cg::this_thread_block();
    cg::invoke_one(block, [&] {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += in[i];
        total = sum; // want in-block-race
    });
    out[threadIdx.x] = in[threadIdx.x] - total;
}

#ifndef LIBRARY
int main() {
    const int n = 256;
    int *in, *out, wrong = 0;
    cudaMallocManaged(&in, n * sizeof(int));
    cudaMallocManaged(&out, n * sizeof(int));
    for (int i = 0; i < n; i++) in[i] = 3;
    subtract_total<<<1, n>>>(in, out, n);
    if (cudaDeviceSynchronize() != cudaSuccess) return 2;
    for (int i = 0; i < n; i++) wrong += out[i] != 3 - 3 * n;
    return wrong != 0;
}
#endif
