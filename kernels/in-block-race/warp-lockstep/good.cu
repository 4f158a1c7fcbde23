// One warp sums 32 numbers, halving the count of partial sums in each round.
#include "../../check.h"

const int LANES = 32;

__global__ void warp_sum(const int *values, int *total) {
    __shared__ int partial[LANES];
    int lane = threadIdx.x;
    partial[lane] = values[lane];
    __syncwarp();
    for (int half = LANES / 2; half > 0; half /= 2) {
        if (lane < half)
            partial[lane] += partial[lane + half];
        __syncwarp();
    }
    if (lane == 0)
        *total = partial[0];
}

int main() {
    int input[LANES], got, want = 0;
    for (int i = 0; i < LANES; i++) {
        input[i] = i * i;
        want += input[i];
    }

    int *values, *total;
    CHECK(cudaMalloc(&values, sizeof input));
    CHECK(cudaMalloc(&total, sizeof got));
    CHECK(cudaMemcpy(values, input, sizeof input, cudaMemcpyHostToDevice));
    warp_sum<<<1, LANES>>>(values, total);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(values));
    CHECK(cudaFree(total));
    return compare(&got, &want, 1);
}
