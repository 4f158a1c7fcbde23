// Draws a chequerboard.
#include "../../check.h"

const int SIDE = 128;
const int TILE = 16;

__global__ void chequer(int *image) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    image[y * SIDE + x] = (x / 8 + y / 8) % 2;
}

int main() {
    static int got[SIDE * SIDE], want[SIDE * SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            want[y * SIDE + x] = (x / 8 + y / 8) % 2;

    int *image;
    CHECK(cudaMalloc(&image, sizeof got));
    chequer<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(image);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, image, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(image));
    return compare(got, want, SIDE * SIDE);
}
