__global__ void clear(float *image, unsigned pitch) {
    float x = threadIdx.x, y = blockIdx.x;
    unsigned at = y * pitch + x;
    image[at] = 0;
}
void run() {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 100 * sizeof(float), 50);
    clear<<<50, 100>>>(image, pitch / sizeof(float));
}
