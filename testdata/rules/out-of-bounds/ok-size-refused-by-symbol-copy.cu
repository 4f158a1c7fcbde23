// The checked copy fails for any count that the kernel could overrun the table with.
#include <stdlib.h>
__constant__ float weights[100];
__global__ void weigh(float *out) { out[blockIdx.x] = weights[blockIdx.x]; }

void run(float *out, const float *given, int count) {
    if (cudaMemcpyToSymbol(weights, given, count * sizeof(float)) != cudaSuccess)
        exit(1);
    weigh<<<count, 1>>>(out);
}
