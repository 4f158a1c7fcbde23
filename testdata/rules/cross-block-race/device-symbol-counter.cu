// Each block bumps a __device__ counter through a helper, with no atomic.
__device__ int blocks_done;
__device__ void bump(int &counter) {
    counter++; // want cross-block-race
}
__global__ void work(int *out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    if (threadIdx.x == 0)
        bump(blocks_done);
}
void run(int *out) { work<<<16, 64>>>(out); }
