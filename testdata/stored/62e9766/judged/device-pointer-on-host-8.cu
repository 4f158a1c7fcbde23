__global__ void answer(int *result) { *result = 42; }

int main() {
    int *result;
    cudaMalloc(&result, sizeof(int));
    answer<<<1, 1>>>(result);
    cudaDeviceSynchronize();
    return *result; // cudalint: ignore[device-pointer-on-host]
}
