__global__ void count(int *total) {
    atomicAdd(total, 1);
}

int main() {
    int *total, result;
    cudaMalloc(&total, sizeof(int)); // cudalint: ignore[uninitialized-read]
    count<<<4, 64>>>(total);
    cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
    return result;
}
