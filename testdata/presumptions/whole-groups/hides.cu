// The count is 50, so 14 lanes of the second warp stay away.
__global__ void swap_halves(int *v, const int *count) {
    if (threadIdx.x < *count)
        v[threadIdx.x] = __shfl_xor_sync(0xffffffff, v[threadIdx.x], 16); // miss divergent-barrier
}
void run(int *v, const int *count) { swap_halves<<<1, 128>>>(v, count); }
