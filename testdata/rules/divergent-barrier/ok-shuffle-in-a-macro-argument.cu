#define MAX(a, b) ((a) > (b) ? (a) : (b))
__global__ void largest(const float *a, float *out) {
    float v = a[threadIdx.x];
    for (int step = 16; step; step /= 2)
        v = fmaxf(v, __shfl_xor_sync(0xffffffff, v, step));
    // After the whole butterfly, the lanes agree.
    if (v > 0) out[threadIdx.x] = __shfl_sync(0xffffffff, a[threadIdx.x], 0);
}
