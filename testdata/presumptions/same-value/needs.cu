__global__ void sum(const float *in, float *total) {
    float v = in[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2)
        v += __shfl_xor_sync(0xffffffff, v, gap);
    *total = v;
}
void run(const float *in, float *total) { sum<<<1, 32>>>(in, total); }
