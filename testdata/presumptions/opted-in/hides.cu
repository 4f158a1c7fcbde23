__global__ void stage() {}

void set_up() {
    cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000);
}

void run() {
    stage<<<1, 32, 65536>>>(); // miss launch-config
}
