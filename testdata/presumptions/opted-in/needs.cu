__global__ void stage() {}

void set_up() {
    cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
}

void run() {
    stage<<<1, 32, 65536>>>();
}
