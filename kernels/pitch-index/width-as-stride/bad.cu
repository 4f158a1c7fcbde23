// Darkens an image towards its bottom edge. The image lives in pitched memory.
#include "../../check.h"

const int WIDTH = 100, HEIGHT = 60;

__global__ void fade(float *image, size_t pitch) {
    int x = threadIdx.x, y = blockIdx.x;
    float *row = image + y * WIDTH; // rows are `pitch` bytes apart, which is more than this
    row[x] -= y;
}

int main() {
    float pixels[WIDTH * HEIGHT], want[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = 100 + i % 50;
        want[i] = pixels[i] - i / WIDTH;
    }

    float *image;
    size_t pitch, row_bytes = WIDTH * sizeof(float);
    CHECK(cudaMallocPitch(&image, &pitch, row_bytes, HEIGHT));
    CHECK(cudaMemcpy2D(image, pitch, pixels, row_bytes, row_bytes, HEIGHT, cudaMemcpyHostToDevice));
    fade<<<HEIGHT, WIDTH>>>(image, pitch);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy2D(pixels, row_bytes, image, pitch, row_bytes, HEIGHT, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(image));
    return compare(pixels, want, WIDTH * HEIGHT);
}
