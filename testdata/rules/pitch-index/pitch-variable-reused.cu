// The second allocation overwrites the first one's pitch.
__global__ void clear(float *image, size_t pitch) {
    ((float *)((char *)image + blockIdx.x * pitch))[threadIdx.x] = blockIdx.x; // want pitch-index
}
void run() {
    float *full, *preview;
    size_t pitch;
    cudaMallocPitch(&full, &pitch, 1000 * sizeof(float), 40);
    cudaMallocPitch(&preview, &pitch, 100 * sizeof(float), 4);
    clear<<<40, 1000>>>(full, pitch);
}
