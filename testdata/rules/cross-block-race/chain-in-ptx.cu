__device__ void wait_for(const int *turn, int mine) {
    int seen = -1;
    while (__syncthreads_and(seen != mine))
        if (threadIdx.x == 0)
            asm volatile("ld.global.acquire.gpu.b32 %0, [%1];" : "=r"(seen) : "l"(turn));
}

__global__ void released(int *turn, float *sums) {
    wait_for(turn, blockIdx.x);
    sums[threadIdx.x] += blockIdx.x;
    __syncthreads();
    if (threadIdx.x == 0)
        asm volatile("st.global.release.gpu.b32 [%0], %1;" ::"l"(turn), "r"(blockIdx.x + 1));
}

__global__ void fenced_for_block(int *turn, float *sums) {
    wait_for(turn, blockIdx.x);
    sums[threadIdx.x] += blockIdx.x; // want cross-block-race
    __syncthreads();
    if (threadIdx.x == 0)
        asm volatile("fence.acq_rel.cta;\n red.relaxed.gpu.global.add.s32 [%0], 1;" ::"l"(turn));
}

void run(int *turn, float *sums) {
    released<<<4, 64>>>(turn, sums);
    fenced_for_block<<<4, 64>>>(turn, sums);
}
