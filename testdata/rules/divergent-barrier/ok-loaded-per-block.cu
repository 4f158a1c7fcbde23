// The trip count is loaded, but the same for the block.
__global__ void repeat(const int *passes, int *v) {
    for (int k = 0; k < passes[blockIdx.x]; k++) {
        v[blockIdx.x * blockDim.x + threadIdx.x] += k;
        __syncthreads();
    }
}
