__global__ void stage() {}

// With no target named, the code may be meant for any GPU.
void run() {
    cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 200 << 10);
    stage<<<1, 32, 200 << 10>>>();
    cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 228 << 10);
    stage<<<1, 32, 228 << 10>>>(); // want launch-config
}
