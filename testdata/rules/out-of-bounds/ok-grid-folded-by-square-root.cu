#include <cmath>

__global__ void clear(float *data, unsigned n) {
    unsigned i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < n) data[i] = 0;
}

float *cleared(unsigned n) {
    float *data;
    cudaMalloc(&data, n * sizeof(float));
    unsigned side = (unsigned)ceil(sqrtf((float)n / 256));
    clear<<<dim3(side, side), 256>>>(data, n);
    return data;
}
