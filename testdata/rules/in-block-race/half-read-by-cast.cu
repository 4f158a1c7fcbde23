#include <cuda_fp16.h>

__global__ void reverse(float *samples) {
    __shared__ __half packed[128];
    packed[threadIdx.x] = __float2half(samples[threadIdx.x]); // want in-block-race
    samples[threadIdx.x] = (float)packed[127 - threadIdx.x];
}

void reverse_block(float *samples) { reverse<<<1, 128>>>(samples); }
