// The kernel opts in to more shared memory.
// flags: -arch=sm_80
__global__ void stage() {
    extern __shared__ float tile[];
    tile[threadIdx.x] = 0;
}
void run() {
    cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 * 1024);
    stage<<<1, 256, 64 * 1024>>>();
}
