// Sums each group of four values, scaled, through shared memory.
#include "../../check.h"

const int N = 128;

__global__ void sum_fours(float *sums, float factor) {
    __shared__ float scale;
    __shared__ __align__(16) float tile[N];
    if (threadIdx.x == 0)
        scale = factor;
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x < N / 4) {
        float4 four = ((float4 *)tile)[threadIdx.x];
        sums[threadIdx.x] = scale * (four.x + four.y + four.z + four.w);
    }
}

int main() {
    float got[N / 4], want[N / 4], *sums;
    for (int i = 0; i < N / 4; i++)
        want[i] = 2 * (16 * i + 6);

    CHECK(cudaMalloc(&sums, sizeof got));
    sum_fours<<<1, N>>>(sums, 2);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, sums, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(sums));
    return compare(got, want, N / 4);
}
