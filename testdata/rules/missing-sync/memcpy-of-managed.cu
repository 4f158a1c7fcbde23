// libc's memcpy reads managed memory after a helper's launch.
#include <string.h>
__global__ void produce(int *v) { v[threadIdx.x] = 1; }
static void start(int *v) { produce<<<1, 64>>>(v); }
void run(int *result) {
    int *v;
    cudaMallocManaged(&v, 256);
    start(v);
    memcpy(result, v, 256); // want missing-sync
}
