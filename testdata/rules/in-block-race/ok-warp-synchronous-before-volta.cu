// Before sm_70 a warp runs in step.
// flags: -arch=sm_52
__global__ void sum(const int *in, int *out) {
    __shared__ volatile int s[64];
    int t = threadIdx.x;
    s[t] = in[t];
    __syncthreads();
    if (t < 32)
        for (int gap = 32; gap > 0; gap /= 2)
            s[t] += s[t + gap];
    if (t == 0)
        *out = s[0];
}
void run(const int *in, int *out) { sum<<<1, 64>>>(in, out); }
