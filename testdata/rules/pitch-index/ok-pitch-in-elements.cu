// The pitch is divided once, at run-time sizes.
__global__ void bump(float *image, int stride, int w, int h) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < w && y < h)
        image[y * stride + x] += 1;
}
void run(int w, int h) {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
    cudaMemset(image, 0, pitch * h);
    bump<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(image, pitch / sizeof(float), w, h);
}
