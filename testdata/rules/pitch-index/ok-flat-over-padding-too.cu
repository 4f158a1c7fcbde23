// A flat loop over the whole allocation, padding included.
__global__ void clear(float *v, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}
void run(int w, int h) {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
    size_t n = pitch / sizeof(float) * h;
    clear<<<(n + 255) / 256, 256>>>(image, n);
}
