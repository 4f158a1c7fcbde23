// Clears some counters behind other work, and counts into them in a stream of its own.
#include "../../check.h"

const int BINS = 64;

__device__ void dawdle(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;) {
    }
}

__global__ void other_work() {
    dawdle(100000000);
}

__global__ void count(int *bins) {
    bins[threadIdx.x] += 1;
}

int main() {
    int *bins, got[BINS], want[BINS];
    cudaStream_t stream;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CHECK(cudaMalloc(&bins, sizeof got));
    // The first round loads the kernels, which waits for the device.
    for (int round = 0; round < 2; round++) {
        other_work<<<1, 1>>>();
        CHECK(cudaMemset(bins, 0, sizeof got));
        count<<<1, BINS, 0, stream>>>(bins);
        CHECK(cudaGetLastError());
        CHECK(cudaDeviceSynchronize());
    }
    CHECK(cudaMemcpy(got, bins, sizeof got, cudaMemcpyDeviceToHost));

    for (int &cell : want)
        cell = 1;
    CHECK(cudaFree(bins));
    CHECK(cudaStreamDestroy(stream));
    return compare(got, want, BINS);
}
