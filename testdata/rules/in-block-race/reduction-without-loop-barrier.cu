// The passes of a tree reduction are not separated.
__global__ void sum(const float *in, float *out) {
    __shared__ float part[256];
    part[threadIdx.x] = in[blockIdx.x * 256 + threadIdx.x];
    __syncthreads();
    for (unsigned gap = blockDim.x / 2; gap > 0; gap /= 2)
        if (threadIdx.x < gap)
            part[threadIdx.x] += part[threadIdx.x + gap]; // want in-block-race
    __syncthreads();
    if (threadIdx.x == 0)
        out[blockIdx.x] = part[0];
}
void run(const float *in, float *out, int blocks) { sum<<<blocks, 256>>>(in, out); }
