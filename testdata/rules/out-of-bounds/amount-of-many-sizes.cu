// The length of a convolution's output is picked as a whole.
__global__ void unguarded(float *out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = 0; // want out-of-bounds
}

void convolve(float *out, int width, int padding, int window, int stride) {
    int outputs = (width + 2 * padding - window) / stride + 1;
    unguarded<<<(outputs + 63) / 64, 64>>>(out);
}

__global__ void exact(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void checked(float *out, int batch, int channels, int rows, int cols) {
    if (cols % 64 == 0)
        exact<<<(batch * channels * rows * cols + 63) / 64, 64>>>(out);
}
