// Mixes audio channels, each in a buffer of its own, down to one.
#include "../../check.h"

const int CHANNELS = 2, SAMPLES = 64;

__global__ void mix(int *const *channels, int *mono) {
    int sum = 0;
    for (int c = 0; c < CHANNELS; c++)
        sum += channels[c][threadIdx.x];
    mono[threadIdx.x] = sum;
}

int main() {
    int *channels[CHANNELS], got[SAMPLES], want[SAMPLES] = {};
    for (int c = 0; c < CHANNELS; c++) {
        int wave[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            wave[i] = i % (5 + c);
            want[i] += wave[i];
        }
        CHECK(cudaMalloc(&channels[c], sizeof wave));
        CHECK(cudaMemcpy(channels[c], wave, sizeof wave, cudaMemcpyHostToDevice));
    }

    int *mono;
    CHECK(cudaMalloc(&mono, sizeof got));
    int **table = channels; // holds device pointers, but is itself host memory
    mix<<<1, SAMPLES>>>(table, mono);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, mono, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(mono));
    for (int c = 0; c < CHANNELS; c++)
        CHECK(cudaFree(channels[c]));
    return compare(got, want, SAMPLES);
}
