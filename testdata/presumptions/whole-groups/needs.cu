// Every caller's count is a multiple of 32.
__global__ void swap_pairs(int *v, const int *count) {
    if (threadIdx.x < *count)
        v[threadIdx.x] = __shfl_xor_sync(0xffffffff, v[threadIdx.x], 1);
}
void run(int *v, const int *count) { swap_pairs<<<1, 128>>>(v, count); }
