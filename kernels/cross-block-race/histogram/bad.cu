// A histogram of grey levels.
#include "../../check.h"

const int PIXELS = 4096, LEVELS = 256, THREADS = 128;

__global__ void histogram(const unsigned char *image, int *bins) {
    int level = image[blockIdx.x * blockDim.x + threadIdx.x];
    bins[level]++; // there are more pixels than levels
}

int main() {
    unsigned char pixels[PIXELS];
    int got[LEVELS], want[LEVELS] = {};
    for (int i = 0; i < PIXELS; i++) {
        pixels[i] = i / 5 % LEVELS;
        want[pixels[i]]++;
    }

    unsigned char *image;
    int *bins;
    CHECK(cudaMalloc(&image, sizeof pixels));
    CHECK(cudaMalloc(&bins, sizeof got));
    CHECK(cudaMemcpy(image, pixels, sizeof pixels, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(bins, 0, sizeof got));
    histogram<<<PIXELS / THREADS, THREADS>>>(image, bins);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, bins, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(image));
    CHECK(cudaFree(bins));
    return compare(got, want, LEVELS);
}
