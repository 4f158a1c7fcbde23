struct Resources { cudaStream_t stream; float *values; };
__global__ void clear(float *values) { values[threadIdx.x] = 0; }
void set_up(Resources &resources, int device) {
    cudaSetDevice(device);
    cudaStreamCreate(&resources.stream);
    cudaMalloc(&resources.values, 32 * sizeof(float));
}
void run(Resources &resources, int device) {
    cudaSetDevice(device);
    clear<<<1, 32, 0, resources.stream>>>(resources.values);
}
