// A fallback path jumps back with host memory.
#include <stdlib.h>
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
void run(bool small) {
    float *v;
    if (small) {
        v = (float *)malloc(64 * sizeof(float));
        goto launch;
    }
    cudaMalloc(&v, 64 * sizeof(float));
launch:
    fill<<<1, 64>>>(v); // want host-pointer
}
