// Warp 0 reads the other warps' partial sums too soon.
__global__ void sum(const float *in, float *out) {
    __shared__ float partial[32];
    float value = in[threadIdx.x];
    for (int gap = warpSize / 2; gap > 0; gap /= 2)
        value += __shfl_down_sync(0xffffffff, value, gap);
    if (threadIdx.x % warpSize == 0)
        partial[threadIdx.x / warpSize] = value; // want in-block-race
    if (threadIdx.x < blockDim.x / warpSize)
        atomicAdd(out, partial[threadIdx.x]);
}
void run(const float *in, float *out) { sum<<<1, 256>>>(in, out); }
