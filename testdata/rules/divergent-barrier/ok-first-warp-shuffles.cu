// A whole warp takes the branch.
__global__ void spread(int *v) {
    if (threadIdx.x / warpSize == 0)
        v[threadIdx.x] = __shfl_sync(0xffffffff, v[threadIdx.x], 0);
}
void run(int *v) { spread<<<1, 128>>>(v); }
