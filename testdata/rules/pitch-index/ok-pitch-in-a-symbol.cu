// The stride reaches the kernel through constant memory.
__constant__ int stride;
__global__ void number(float *image) { image[blockIdx.x * stride + threadIdx.x] = blockIdx.x; }
void run() {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 100 * sizeof(float), 60);
    int elements = pitch / sizeof(float);
    cudaMemcpyToSymbol(stride, &elements, sizeof elements);
    number<<<60, 100>>>(image);
}
