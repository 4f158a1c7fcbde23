__global__ void pad(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = i < n ? in[i] : 0; // miss out-of-bounds
}
// `out` holds n elements.
void run(const float *in, float *out, int n) { pad<<<(n + 255) / 256, 256>>>(in, out, n); }
