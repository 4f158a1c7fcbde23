// In a scan over four warps' totals, the lanes past them feed only one another.
__global__ void scan(int *out) {
    __shared__ int totals[32];
    if (threadIdx.x % 32 == 0)
        totals[threadIdx.x / 32] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x >= 32)
        return;
    int sum = totals[threadIdx.x];
    sum += __shfl_up_sync(~0u, sum, 1);
    if (threadIdx.x < 4)
        out[threadIdx.x] = sum;
}
void run(int *out) { scan<<<1, 128>>>(out); }
