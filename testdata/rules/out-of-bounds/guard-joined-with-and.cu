__global__ void blur(float *image, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width && y >= height)
        return;
    image[y * width + x] = 0; // want out-of-bounds
}

__global__ void guarded(float *image, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    image[y * width + x] = 0;
}

// The bounds are margins, and not the buffer's dimensions.
__global__ void clearMargins(float *image, int pitch, int left, int top) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < left || y < top)
        image[y * pitch + x] = 0;
}

__global__ void clearBoth(float *a, int n, float *b, int m) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n && i >= m)
        return;
    if (i < n)
        a[i] = 0;
    if (i < m)
        b[i] = 0;
}
