// A loop overruns a local array; no launch is needed to see it.
__global__ void window(const float *in, float *out) {
    float recent[4];
    for (int k = 0; k <= 4; k++)
        recent[k] = in[threadIdx.x + k]; // want out-of-bounds
    out[threadIdx.x] = recent[0] + recent[3];
}
