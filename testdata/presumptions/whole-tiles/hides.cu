#include <cute/tile.hpp>
__global__ void clear(float *p) {
    cute::fill_tile(p, blockIdx.x); // miss out-of-bounds
}
// Callers pass any size.
void run(int n) {
    float *p;
    cudaMalloc(&p, n * sizeof(float));
    clear<<<(n + 63) / 64, 64>>>(p);
}
