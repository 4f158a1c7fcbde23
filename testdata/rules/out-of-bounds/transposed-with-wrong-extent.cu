// The output of a non-square transpose is stepped by the input's width.
__global__ void transpose(const float *in, float *out, int w, int h) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < w && y < h)
        out[x * w + y] = in[y * w + x]; // want out-of-bounds
}
void run(const float *in) {
    float *out;
    cudaMalloc(&out, 96 * 32 * sizeof(float));
    transpose<<<dim3(6, 2), dim3(16, 16)>>>(in, out, 96, 32);
}
