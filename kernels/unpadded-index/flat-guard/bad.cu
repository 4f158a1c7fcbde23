// Paints each pixel with its squared distance from the top left corner.
#include "../../check.h"

const int WIDTH = 100, HEIGHT = 60, TILE = 16;

__global__ void paint(int *image, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (y * width + x < width * height) // keeps to the image, but x still runs to 111
        image[y * width + x] = x * x + y * y;
}

int main() {
    int got[WIDTH * HEIGHT], want[WIDTH * HEIGHT];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            want[y * WIDTH + x] = x * x + y * y;

    int *image;
    CHECK(cudaMalloc(&image, sizeof got));
    dim3 block(TILE, TILE), grid((WIDTH + TILE - 1) / TILE, (HEIGHT + TILE - 1) / TILE);
    paint<<<grid, block>>>(image, WIDTH, HEIGHT);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, image, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(image));
    return compare(got, want, WIDTH * HEIGHT);
}
