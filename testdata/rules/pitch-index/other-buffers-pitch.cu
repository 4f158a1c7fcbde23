// A byte mask is stepped by the pitch of a float image.
__global__ void threshold(const float *image, unsigned char *mask, size_t pitch) {
    float value = ((const float *)((const char *)image + blockIdx.x * pitch))[threadIdx.x];
    mask[blockIdx.x * pitch + threadIdx.x] = value > 0; // want pitch-index
}
void run() {
    float *image;
    unsigned char *mask;
    size_t image_pitch, mask_pitch;
    cudaMallocPitch(&image, &image_pitch, 300 * sizeof(float), 40);
    cudaMallocPitch(&mask, &mask_pitch, 300, 40);
    cudaMemset2D(image, image_pitch, 0, 300 * sizeof(float), 40);
    threshold<<<40, 300>>>(image, mask, image_pitch);
}
