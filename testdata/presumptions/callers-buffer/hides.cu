__global__ void steps(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i + 1] - in[i]; // miss out-of-bounds
}
// `in` holds n elements.
void run(const float *in, float *out, int n) { steps<<<(n + 255) / 256, 256>>>(in, out, n); }
