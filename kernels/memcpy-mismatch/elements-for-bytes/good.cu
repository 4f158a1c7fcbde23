// Converts temperatures from Celsius to Fahrenheit.
#include "../../check.h"

const int N = 256;

__global__ void to_fahrenheit(float *degrees) {
    degrees[threadIdx.x] = degrees[threadIdx.x] * 1.8f + 32;
}

int main() {
    float readings[N], want[N];
    for (int i = 0; i < N; i++) {
        readings[i] = i - 20;
        want[i] = readings[i] * 1.8f + 32;
    }

    float *degrees;
    CHECK(cudaMalloc(&degrees, N * sizeof(float)));
    CHECK(cudaMemcpy(degrees, readings, N * sizeof(float), cudaMemcpyHostToDevice));
    to_fahrenheit<<<1, N>>>(degrees);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(readings, degrees, N * sizeof(float), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(degrees));
    return compare(readings, want, N, 1e-3);
}
