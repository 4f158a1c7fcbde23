// Cups of tea cool towards 20 degrees, by Euler's method.
#include "../../check.h"

const int CUPS = 1 << 18, THREADS = 256, STEPS = 2000, TIMINGS = 5;

__global__ void cool(float *temperatures) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float temperature = 40 + i % 60;
    for (int step = 0; step < STEPS; step++)
        temperature = 0.999 * temperature + 0.02; // widens, computes in double, narrows
    temperatures[i] = temperature;
}

int main() {
    static float got[CUPS], want[CUPS];
    for (int i = 0; i < CUPS; i++)
        want[i] = 20 + (20 + i % 60) * powf(0.999f, STEPS);

    float *temperatures, fastest = INFINITY;
    cudaEvent_t start, stop;
    CHECK(cudaMalloc(&temperatures, sizeof got));
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    for (int timing = 0; timing < TIMINGS; timing++) {
        CHECK(cudaEventRecord(start));
        cool<<<CUPS / THREADS, THREADS>>>(temperatures);
        CHECK(cudaGetLastError());
        CHECK(cudaEventRecord(stop));
        CHECK(cudaEventSynchronize(stop));
        float milliseconds;
        CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
        fastest = fminf(fastest, milliseconds);
    }
    printf("kernel time: %.4f ms\n", fastest);

    CHECK(cudaMemcpy(got, temperatures, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(temperatures));
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
    return compare(got, want, CUPS, 0.01);
}
