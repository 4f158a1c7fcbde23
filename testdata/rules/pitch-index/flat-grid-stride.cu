// A flat loop over width times height.
__global__ void twice(float *v, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        v[i] *= 2; // want pitch-index
}
void run(const float *host, int w, int h) {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, w * sizeof(float), h);
    cudaMemcpy2D(image, pitch, host, w * sizeof(float), w * sizeof(float), h, cudaMemcpyHostToDevice);
    twice<<<(w * h + 255) / 256, 256>>>(image, w * h);
}
