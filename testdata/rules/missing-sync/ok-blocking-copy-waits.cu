// A blocking download of another buffer waits for the kernel.
__global__ void answer(int *out, int *status) { *out = 42; *status = 0; }
int main() {
    int *out, *status, copy;
    cudaMallocManaged(&out, sizeof(int));
    cudaMalloc(&status, sizeof(int));
    answer<<<1, 1>>>(out, status);
    cudaMemcpy(&copy, status, sizeof copy, cudaMemcpyDeviceToHost);
    return *out + copy;
}
