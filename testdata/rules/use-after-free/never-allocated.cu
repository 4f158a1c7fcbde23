#include <stdlib.h>

struct Buffers {
    float *forces, *extra;
};

void release_both(int n) {
    Buffers buffers;
    cudaMalloc(&buffers.forces, n * sizeof(float));
    cudaFree(buffers.forces);
    cudaFree(buffers.extra); // want use-after-free
}

void upload_freed(float *device) {
    float *host = (float *)calloc(64, sizeof(float));
    free(host);
    cudaMemcpy(device, host, 256, cudaMemcpyHostToDevice); // want use-after-free
}
