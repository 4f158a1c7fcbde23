// Both axes are guarded; the fault is the offset to the left.
__global__ void shift(const int *in, int *out, int w, int h) {
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (y >= h)
        return;
    for (int x = blockIdx.x * blockDim.x + threadIdx.x; x < w; x += blockDim.x * gridDim.x)
        out[y * w + x] = in[y * w + (x - 3)]; // want out-of-bounds
}
void run(int *out) {
    int w = 4, h = 3, *in;
    cudaMalloc(&in, w * h * sizeof(int));
    cudaMemset(in, 0, w * h * sizeof(int));
    shift<<<dim3(2, h / 4 + 1), dim3(8, 4)>>>(in, out, w, h);
}
