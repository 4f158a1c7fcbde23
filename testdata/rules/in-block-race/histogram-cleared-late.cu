// Bins are cleared while other threads already count.
__global__ void count(int *out) {
    __shared__ int bins[64];
    bins[threadIdx.x] = 0; // want in-block-race
    atomicAdd(&bins[threadIdx.x / 2], 1);
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x];
}
void run(int *out) { count<<<1, 64>>>(out); }
