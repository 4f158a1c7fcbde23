// cudaLaunchKernel starts more blocks than the kernel tells apart.
__global__ void bump(int *v) {
    v[threadIdx.x] += 1; // want cross-block-race
}
void run(int *v) {
    void *args[] = {&v};
    cudaLaunchKernel((void *)bump, dim3(4), dim3(64), args, 0, 0);
}
