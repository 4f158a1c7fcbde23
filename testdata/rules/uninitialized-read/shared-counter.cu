// A shared counter is never cleared.
__global__ void count(int *out) {
    __shared__ int total;
    atomicAdd(&total, 1); // want uninitialized-read
    __syncthreads();
    if (threadIdx.x == 0)
        out[blockIdx.x] = total;
}
