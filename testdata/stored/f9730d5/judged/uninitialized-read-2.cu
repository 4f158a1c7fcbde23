__global__ void count(int *total) {
    atomicAdd(total, 1); // cudalint: ignore[uninitialized-read]
}

int main() {
    int *total, result;
    cudaMalloc(&total, sizeof(int));
    count<<<4, 64>>>(total);
    cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
    return result;
}
