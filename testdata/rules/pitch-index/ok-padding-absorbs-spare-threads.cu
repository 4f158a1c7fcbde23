// Spare threads land in the padding.
__global__ void label(float *image, size_t pitch) {
    ((float *)((char *)image + blockIdx.y * pitch))[blockIdx.x * 16 + threadIdx.x] = blockIdx.y;
}
void run() {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 31 * sizeof(float), 31);
    label<<<dim3((31 + 15) / 16, 31), 16>>>(image, pitch);
}
