#include <cstdlib>
static int blocks_for(int n, int threads) {
    std::div_t parts = std::div(n, threads);
    return parts.quot + (parts.rem != 0);
}
__global__ void clear(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0;
}
void run(float *a, int n) { clear<<<blocks_for(n, 128), 128>>>(a, n); }
