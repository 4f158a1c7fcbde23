// The z axis of a block ends at 64.
__global__ void fill(int *v) { v[threadIdx.z] = 0; }
void run(int *v) {
    void *args[] = {&v};
    cudaLaunchKernel((void *)fill, dim3(1), dim3(1, 1, 128), args, 0, 0); // want launch-config
}
