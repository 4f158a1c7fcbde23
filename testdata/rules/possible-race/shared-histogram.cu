// Shared bins are counted without atomics.
// flags: --enable=possible-race
__global__ void count(const int *keys, int *out) {
    __shared__ int bins[64];
    bins[threadIdx.x] = 0;
    __syncthreads();
    bins[keys[threadIdx.x] % 64] += 1; // want possible-race
    __syncthreads();
    out[threadIdx.x] = bins[threadIdx.x];
}
void run(const int *keys, int *out) { count<<<1, 64>>>(keys, out); }
