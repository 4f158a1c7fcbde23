// A tile is fetched with asynchronous copies, and written back in reverse.
#include "../../check.h"

#include <cuda_pipeline.h>

const int THREADS = 128;

__global__ void reverse(const int *in, int *out) {
    __shared__ int tile[THREADS];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    out[threadIdx.x] = tile[THREADS - 1 - threadIdx.x];
}

int main() {
    int input[THREADS], got[THREADS], want[THREADS];
    for (int i = 0; i < THREADS; i++)
        want[THREADS - 1 - i] = input[i] = 1000 + i;

    int *in, *out;
    CHECK(cudaMalloc(&in, sizeof input));
    CHECK(cudaMalloc(&out, sizeof got));
    CHECK(cudaMemcpy(in, input, sizeof input, cudaMemcpyHostToDevice));
    reverse<<<1, THREADS>>>(in, out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return compare(got, want, THREADS);
}
