// A 64-float row is half a pitch, at a run-time height.
__global__ void bump(float *image, int w, int h) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < w && y < h)
        image[y * w + x] += 1; // want pitch-index
}
void run(const float *host, int h) {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 256, h);
    cudaMemcpy2D(image, pitch, host, 256, 256, h, cudaMemcpyHostToDevice);
    bump<<<dim3(4, (h + 15) / 16), dim3(16, 16)>>>(image, 64, h);
}
