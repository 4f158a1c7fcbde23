// flags: -arch=sm_35
// It waits for nobody, so only the lane that it reads must be there.
__global__ void pairs(const int *wanted, const float *in, float *out) {
    int t = threadIdx.x;
    float own = in[t];
    if (t < 16)
        own += __shfl_xor(own, 1);
    if (wanted[t / 2])
        own += __shfl_xor(own, 1);
    if (wanted[t / 32])
        own += __shfl_down(own, 16);
    out[t] = own;
}

void run(const int *wanted, const float *in, float *out) {
    pairs<<<1, 64>>>(wanted, in, out);
}
