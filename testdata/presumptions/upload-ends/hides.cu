#include <stdlib.h>
__global__ void add(int *v) { v[threadIdx.x] += 1; }
void run(int *large, int *work, cudaStream_t *made) {
    int *table = (int *)calloc(1 << 18, sizeof(int));
    cudaStreamCreateWithFlags(made, cudaStreamNonBlocking);
    cudaMemcpy(large, table, 1 << 20, cudaMemcpyHostToDevice);
    add<<<1, 1, 0, *made>>>(work);
    cudaStreamSynchronize(*made);
    add<<<1, 64, 0, *made>>>(large + (1 << 18) - 64); // miss missing-sync
}
