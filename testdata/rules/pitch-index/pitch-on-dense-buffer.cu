// The input's pitch is also applied to a dense output.
__global__ void pack(const float *image, float *dense, int stride) {
    float value = image[blockIdx.x * stride + threadIdx.x];
    dense[blockIdx.x * stride + threadIdx.x] = value; // want pitch-index
}
void run() {
    float *image, *dense;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 100 * sizeof(float), 60);
    cudaMemset2D(image, pitch, 0, 100 * sizeof(float), 60);
    cudaMalloc(&dense, 100 * 60 * sizeof(float));
    pack<<<60, 100>>>(image, dense, pitch / sizeof(float));
}
