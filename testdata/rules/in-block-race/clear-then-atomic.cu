// No launch in sight; no barrier between clearing every shared bin and the atomics in a grid-stride loop.
__global__ void hist(const int *v, int n, int *bins) {
    __shared__ int h[64];
    if (threadIdx.x < 64) h[threadIdx.x] = 0; // want in-block-race
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicAdd(&h[v[i] & 63], 1);
    __syncthreads();
    if (threadIdx.x < 64) atomicAdd(&bins[threadIdx.x], h[threadIdx.x]);
}
