// needs: toolkit
#include <cuda_fp16.h>

__global__ void clear(half2 *values) {
    half2 sum = values[threadIdx.x];
    sum = {};
    values[threadIdx.x] = sum;
}
