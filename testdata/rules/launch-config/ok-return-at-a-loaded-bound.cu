#include <cassert>
__global__ void fill(const int *offset, float *a, int n, int total) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        if (*offset + i >= total) return;
        assert(a[i] >= 0);
        a[i] = 0;
    }
}
