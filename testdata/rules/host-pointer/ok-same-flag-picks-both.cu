// One flag picks the allocator and the code path.
#include <stdlib.h>
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
void run(bool on_gpu) {
    float *v;
    if (on_gpu)
        cudaMalloc(&v, 64 * sizeof(float));
    else
        v = (float *)malloc(64 * sizeof(float));
    if (on_gpu)
        fill<<<1, 64>>>(v);
    else
        v[0] = 1;
}
