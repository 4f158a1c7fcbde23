// Rows of 8 KiB get no padding on current GPUs, but nothing promises that.
__global__ void clear(float *image, int width) {
    image[blockIdx.y * width + blockIdx.x * 256 + threadIdx.x] = 0; // want pitch-index
}
void run() {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 2048 * sizeof(float), 64);
    clear<<<dim3(8, 64), 256>>>(image, 2048);
}
