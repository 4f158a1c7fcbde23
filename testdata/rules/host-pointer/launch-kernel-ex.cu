// A stack array goes through cudaLaunchKernelEx.
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
int main() {
    float values[64];
    cudaLaunchConfig_t config = {};
    config.gridDim = dim3(1);
    config.blockDim = dim3(64);
    cudaLaunchKernelEx(&config, fill, &values[0]); // want host-pointer
}
