__global__ void scale_tiles(float *data, int n) {
    int start = blockIdx.x * 256, end = min(start + 256, n);
    for (int i = start + threadIdx.x; i < end; i += 32)
        data[i] *= 2;
}

void tiles(float *data, int n) {
    scale_tiles<<<n / 256, 32>>>(data, n); // want launch-config
}

void all_tiles(float *data, int n) { scale_tiles<<<(n + 255) / 256, 32>>>(data, n); }

__global__ void scale_rows(float *data, int rows, int width) {
    int item = blockIdx.x * blockDim.x + threadIdx.x, row = item / width;
    if (row < rows)
        data[item % width * rows + row] *= 2;
}

void rows(float *data, int rows, int width) {
    scale_rows<<<rows * width / 256, 256>>>(data, rows, width); // want launch-config
}

__global__ void scale(float *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] *= 2;
}

// The next segment starts at its own offset, and so takes over no remainder.
void segments(float *data, const int *offsets, int count) {
    for (int s = 0; s < count; s++) {
        int n = offsets[s + 1] - offsets[s];
        scale<<<n / 256, 256>>>(data + offsets[s], n); // want launch-config
    }
}
