__global__ void shrink(float *image, int pitch, unsigned w, unsigned h) {
    unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h) image[y * pitch + x] = 0;
}
void levels(float *image, int pitch, size_t width, size_t height) {
    while (width != 1 || height != 1) {
        width /= 2;
        width = 1 > width ? 1 : width;
        height /= 2;
        height = 1 > height ? 1 : height;
        shrink<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(image, pitch, width, height);
    }
}
