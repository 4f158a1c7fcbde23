// 2 + 63 is the size of the scratch buffer only by chance.
__global__ void stage(int *scratch) { scratch[threadIdx.x] = threadIdx.x; }
void run() {
    int n = 2, *scratch;
    cudaMalloc(&scratch, 65 * sizeof(int));
    stage<<<(n + 63) / 64, 64>>>(scratch);
}
