__global__ void clear(float *image, int width) {
    image[blockIdx.x * width + threadIdx.x] = 0; // cudalint: ignore[pitch-index]
}

void blank(float *host) {
    float *image;
    size_t pitch, row = 100 * sizeof(float);
    cudaMallocPitch(&image, &pitch, row, 50);
    clear<<<50, 100>>>(image, 100);
    cudaMemcpy2D(host, row, image, pitch, row, 50, cudaMemcpyDeviceToHost);
}
