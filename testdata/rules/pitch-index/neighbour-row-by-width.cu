// The row is found by the pitch, and the one below it by the width.
__global__ void below(const float *image, size_t pitch, int w, float *out) {
    const float *row = (const float *)((const char *)image + blockIdx.x * pitch);
    out[blockIdx.x * w + threadIdx.x] = row[threadIdx.x + w]; // want pitch-index
}
void run(const float *host, float *out) {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 400, 60);
    cudaMemcpy2D(image, pitch, host, 400, 400, 60, cudaMemcpyHostToDevice);
    below<<<59, 100>>>(image, pitch, 100, out);
}
