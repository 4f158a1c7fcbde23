// The width given to cudaMallocPitch counts elements.
__global__ void clear(float *image, size_t pitch) {
    ((float *)((char *)image + blockIdx.x * pitch))[threadIdx.x] = blockIdx.x; // want pitch-index
}
void run() {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 300, 40);
    clear<<<40, 300>>>(image, pitch);
}
