#include <cuda_runtime.h>

__global__ void pick_and_damp(float *scores, const int *choice, float *picked, int width, int pitch) {
    float *row = scores + (size_t)blockIdx.x * pitch;
    if (threadIdx.x == 0)
        picked[blockIdx.x] = row[choice[blockIdx.x]];
    for (int column = threadIdx.x; column < width; column += blockDim.x)
        row[column] *= 0.5f; // want in-block-race
}

void damp_rows(float *scores, const int *choice, float *picked, int rows, int width, int pitch) {
    pick_and_damp<<<rows, 256>>>(scores, choice, picked, width, pitch);
}
