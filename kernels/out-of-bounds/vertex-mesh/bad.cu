// Animates a mesh of vertices as a travelling wave. It began as a single line along x.
#include "../../check.h"

const int WIDTH = 32, DEPTH = 16, FRAMES = 3;

__host__ __device__ float wave(int x, int z, float time) {
    return sinf(0.2f * x + time) * cosf(0.3f * z + time);
}

__global__ void animate(float4 *vertices, float time) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int z = blockIdx.y * blockDim.y + threadIdx.y;
    vertices[z * WIDTH + x] = make_float4(x, wave(x, z, time), z, 1);
}

int main() {
    size_t bytes = WIDTH * sizeof(float4); // room for z = 0 alone
    float4 *vertices;
    CHECK(cudaMalloc(&vertices, bytes));
    for (int frame = 1; frame <= FRAMES; frame++) {
        animate<<<dim3(WIDTH / 8, DEPTH / 8), dim3(8, 8)>>>(vertices, 0.1f * frame);
        CHECK(cudaGetLastError());
    }
    static float4 mesh[WIDTH * DEPTH];
    CHECK(cudaMemcpy(mesh, vertices, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(vertices));

    float got[WIDTH * DEPTH], want[WIDTH * DEPTH];
    for (int i = 0; i < WIDTH * DEPTH; i++) {
        got[i] = mesh[i].y;
        want[i] = wave(i % WIDTH, i / WIDTH, 0.1f * FRAMES);
    }
    return compare(got, want, WIDTH * DEPTH, 1e-5);
}
