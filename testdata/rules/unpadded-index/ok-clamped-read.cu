// Spare threads read a clamped column and write nothing.
__global__ void copy(const float *in, float *out, int w) {
    int x = blockIdx.x * 32 + threadIdx.x;
    float value = in[blockIdx.y * w + min(x, w - 1)];
    if (x < w)
        out[blockIdx.y * w + x] = value;
}
void run(const float *in, float *out, int w, int h) { copy<<<dim3((w + 31) / 32, h), 32>>>(in, out, w); }
