// Test, then set: no launch is in sight, but the kernel reads blockIdx.
__global__ void largest(const float *block_max, float *best) {
    if (threadIdx.x == 0 && block_max[blockIdx.x] > *best)
        *best = block_max[blockIdx.x]; // want cross-block-race
}
