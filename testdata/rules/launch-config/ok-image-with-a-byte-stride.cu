__global__ void widen(unsigned char *to, size_t to_stride, const unsigned char *from,
                      size_t from_stride, size_t width, size_t height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    ((float *)(to + y * to_stride))[x] = from[y * from_stride + x];
}

void widen_image(unsigned char *to, size_t to_stride, const unsigned char *from, size_t from_stride,
                 size_t width, size_t height) {
    dim3 grid((width + 31) / 32, (height + 7) / 8);
    widen<<<grid, dim3(32, 8)>>>(to, to_stride, from, from_stride, width, height);
}
