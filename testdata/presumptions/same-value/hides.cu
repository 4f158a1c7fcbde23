// The sum starts a step late, so each half of the warp stores its own.
__global__ void sum(const float *in, float *total) {
    float v = in[threadIdx.x];
    for (int gap = 8; gap > 0; gap /= 2)
        v += __shfl_xor_sync(0xffffffff, v, gap);
    *total = v; // miss in-block-race
}
void run(const float *in, float *total) { sum<<<1, 32>>>(in, total); }
