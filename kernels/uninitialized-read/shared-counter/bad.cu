// Counts the multiples of 7 in each run of 256 numbers.
#include "../../check.h"

const int RUNS = 4096, RUN = 256;

__global__ void count_multiples(int *counts) {
    __shared__ int count; // shared memory does not start at zero
    if ((blockIdx.x * RUN + threadIdx.x) % 7 == 0)
        atomicAdd(&count, 1);
    __syncthreads();
    if (threadIdx.x == 0)
        counts[blockIdx.x] = count;
}

int main() {
    static int got[RUNS], want[RUNS];
    for (int number = 0; number < RUNS * RUN; number += 7)
        want[number / RUN]++;

    int *counts;
    CHECK(cudaMalloc(&counts, sizeof got));
    count_multiples<<<RUNS, RUN>>>(counts);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, counts, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(counts));
    return compare(got, want, RUNS);
}
