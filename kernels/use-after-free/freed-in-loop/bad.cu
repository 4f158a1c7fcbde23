// Applies the same weights to a signal twice.
#include "../../check.h"

const int N = 32, PASSES = 2;

__global__ void weigh(int *signal, const int *weights) {
    signal[threadIdx.x] *= weights[threadIdx.x];
}

int main() {
    int ramp[N], got[N], want[N];
    for (int i = 0; i < N; i++) {
        ramp[i] = i;
        want[i] = i * i * i;
    }

    int *signal, *weights;
    CHECK(cudaMalloc(&signal, sizeof ramp));
    CHECK(cudaMalloc(&weights, sizeof ramp));
    CHECK(cudaMemcpy(signal, ramp, sizeof ramp, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(weights, ramp, sizeof ramp, cudaMemcpyHostToDevice));
    for (int pass = 0; pass < PASSES; pass++) {
        weigh<<<1, N>>>(signal, weights);
        CHECK(cudaGetLastError());
        CHECK(cudaDeviceSynchronize());
        CHECK(cudaFree(weights)); // the next pass still needs them
    }
    CHECK(cudaMemcpy(got, signal, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(signal));
    return compare(got, want, N);
}
