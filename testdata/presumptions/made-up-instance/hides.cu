// Python code picks a BLOCK of 512, and compiles the instance at run time.
template <int BLOCK> __global__ __launch_bounds__(BLOCK) void sum_warps(float *values) {
    __shared__ float sums[BLOCK / 32 < 8 ? BLOCK / 32 : 8];
    auto warp = [] { return threadIdx.x / 32; };
    if (threadIdx.x % 32 == 0) sums[warp()] = values[threadIdx.x]; // miss out-of-bounds
    __syncthreads();
    values[threadIdx.x] = sums[warp()];
}
