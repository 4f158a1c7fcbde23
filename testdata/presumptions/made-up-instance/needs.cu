// Python code picks BLOCK, and compiles the instance at run time.
template <int BLOCK> __global__ __launch_bounds__(BLOCK) void sum_warps(float *values) {
    __shared__ float sums[BLOCK / 32];
    auto warp = [] { return threadIdx.x / 32; };
    if (threadIdx.x % 32 == 0) sums[warp()] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = sums[warp()];
}
