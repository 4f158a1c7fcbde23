// The last block resets a counter that others still add to.
__global__ void count(int *total) {
    atomicAdd(total, 1);
    __syncthreads();
    if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 0)
        *total = 0; // want cross-block-race
}
void run(int *total) { count<<<8, 32>>>(total); }
