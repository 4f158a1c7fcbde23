// Counts the divisors of a number.
#include "../../check.h"

const int NUMBER = 360;

__global__ void count_divisors(int *count) {
    if (NUMBER % (threadIdx.x + 1) == 0)
        atomicAdd(count, 1);
}

int main() {
    int got, want = 0;
    for (int divisor = 1; divisor <= NUMBER; divisor++)
        want += NUMBER % divisor == 0;

    int *count;
    CHECK(cudaMalloc(&count, sizeof(int)));
    CHECK(cudaMemset(count, 0, sizeof(int)));
    count_divisors<<<1, NUMBER>>>(count);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    got = *count; // the address means something only to the device
    CHECK(cudaFree(count));
    return compare(&got, &want, 1);
}
