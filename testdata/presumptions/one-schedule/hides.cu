// flags: -arch=sm_80
// Only a block in the middle of the grid skips the barrier.
#include <cuda/barrier>
__global__ void reverse(int *data) {
    __shared__ int tile[64];
    __shared__ cuda::barrier<cuda::thread_scope_block> filled;
    if (threadIdx.x == 0)
        init(&filled, 64);
    __syncthreads();
    tile[threadIdx.x] = data[blockIdx.x * 64 + threadIdx.x]; // miss in-block-race
    if (blockIdx.x != 7)
        filled.arrive_and_wait();
    data[blockIdx.x * 64 + threadIdx.x] = tile[63 - threadIdx.x];
}
void run(int *data) { reverse<<<16, 64>>>(data); }
