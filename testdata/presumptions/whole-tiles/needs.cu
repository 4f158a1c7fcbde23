#include <cute/tile.hpp>
__global__ void clear(float *p) {
    cute::fill_tile(p, blockIdx.x);
}
// Callers pass a multiple of 64.
void run(int n) {
    float *p;
    cudaMalloc(&p, n * sizeof(float));
    clear<<<(n + 63) / 64, 64>>>(p);
}
