// The centre uses the pitch, but the row above is reached by subtracting the width.
__global__ void diff(const float *in, float *out, int ld, int w) {
    int x = threadIdx.x, y = blockIdx.x + 1;
    out[y * w + x] = in[y * ld + x] - in[y * ld + x - w]; // want pitch-index
}
int main() {
    const int w = 75, h = 40;
    float *m, *out; size_t pitch; cudaMallocPitch(&m, &pitch, w * 4, h); cudaMemset2D(m, pitch, 0, w * 4, h);
    cudaMalloc(&out, w * h * 4);
    diff<<<h - 1, w>>>(m, out, pitch / 4, w);
}
