__global__ void fill(float *v) { v[threadIdx.x] = 1; }
void fill_on_device(float *v, int n) {
    float *copy;
    cudaMalloc(&copy, n * sizeof(float));
    fill<<<1, n>>>(copy);
    cudaMemcpy(v, copy, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(copy);
}
