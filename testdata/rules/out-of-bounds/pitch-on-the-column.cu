// The pitch multiplies x instead of y.
__global__ void clear(float *image, size_t pitch) {
    int x = threadIdx.x, y = blockIdx.x;
    ((float *)((char *)image + x * pitch))[y] = y; // want out-of-bounds
}
void run() {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 100 * sizeof(float), 40);
    clear<<<40, 100>>>(image, pitch);
}
