// The first warp loads a palette into shared memory, and the whole block looks colours up in it.
#include "../../check.h"

const int COLOURS = 32, PIXELS = 256;

__global__ void colourise(const int *palette, int *image) {
    __shared__ int cached[COLOURS];
    if (threadIdx.x < COLOURS) {
        cached[threadIdx.x] = palette[threadIdx.x];
        __syncthreads(); // threads 32 to 255 never come here
    }
    image[threadIdx.x] = cached[threadIdx.x * COLOURS / PIXELS];
}

int main() {
    int greys[COLOURS], got[PIXELS], want[PIXELS];
    for (int i = 0; i < COLOURS; i++)
        greys[i] = 0x080808 * i;
    for (int i = 0; i < PIXELS; i++)
        want[i] = greys[i * COLOURS / PIXELS];

    int *palette, *image;
    CHECK(cudaMalloc(&palette, sizeof greys));
    CHECK(cudaMalloc(&image, sizeof got));
    CHECK(cudaMemcpy(palette, greys, sizeof greys, cudaMemcpyHostToDevice));
    colourise<<<1, PIXELS>>>(palette, image);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, image, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(palette));
    CHECK(cudaFree(image));
    return compare(got, want, PIXELS);
}
