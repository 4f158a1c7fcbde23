struct Image {
    int pixels() const;
};
__global__ void fill(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0;
}
void clear(const Image &image) {
    float *a;
    cudaMalloc(&a, image.pixels() * sizeof(float));
    fill<<<(image.pixels() + 255) / 256, 256>>>(a, image.pixels());
    cudaFree(a);
}
