// flags: -arch=sm_35
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

__global__ void largest(const float *in, float *out) {
    float most = in[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2)
        most = LARGER(most, __shfl_down(most, gap)); // want divergent-barrier
    if (threadIdx.x == 0)
        *out = most;
}

__global__ void largest_of_some(const float *in, float *out) {
    if (threadIdx.x >= 24)
        return;
    float most = in[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2)
        most = fmaxf(most, __shfl_down(most, gap));
    if (threadIdx.x == 0)
        *out = most; // want uninitialized-read
}

void run(const float *in, float *out) {
    largest<<<1, 32>>>(in, out);
    largest_of_some<<<1, 32>>>(in, out);
}
