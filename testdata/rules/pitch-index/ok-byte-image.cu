// For bytes, the pitch is already in elements.
__global__ void shade(unsigned char *image, size_t pitch) { image[blockIdx.x * pitch + threadIdx.x] = threadIdx.x; }
void run() {
    unsigned char *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 200, 40);
    shade<<<40, 200>>>(image, pitch);
}
