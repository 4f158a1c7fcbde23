#include <cuda_runtime.h>

__global__ void flip(float *line, int length) {
    __shared__ float held[256];
    held[threadIdx.x] = threadIdx.x < length ? line[threadIdx.x] : 0; // want out-of-bounds
    __syncthreads();
    if (threadIdx.x < length)
        line[threadIdx.x] = held[blockDim.x - 1 - threadIdx.x];
}

static int threads_for(int length) {
    for (int threads = 64; threads < 512; threads *= 2)
        if (length <= threads)
            return threads;
    return 512;
}

struct Strip;
int strip_length(const Strip *);
float *strip_cells(Strip *);

void flip_strip(Strip *strip) {
    flip<<<1, threads_for(strip_length(strip))>>>(strip_cells(strip), strip_length(strip));
}
