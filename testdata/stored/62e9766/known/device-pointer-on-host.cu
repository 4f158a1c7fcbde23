__global__ void answer(int *result) { *result = 42; }

int main() {
    int *result;
    cudaMalloc(&result, sizeof(int));
    answer<<<1, 1>>>(result);
    cudaDeviceSynchronize();
    return *result;
}
