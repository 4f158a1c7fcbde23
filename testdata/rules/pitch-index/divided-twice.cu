// The host turns the pitch into elements, and the kernel uses it as bytes.
__global__ void number(float *image, size_t pitch) {
    float *row = (float *)((char *)image + blockIdx.x * pitch);
    row[threadIdx.x] = blockIdx.x; // want pitch-index
}
void run(int height) {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 200 * sizeof(float), height);
    number<<<height, 200>>>(image, pitch / sizeof(float));
}
