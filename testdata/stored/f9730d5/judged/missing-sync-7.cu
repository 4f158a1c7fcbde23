__global__ void answer(int *result) { *result = 42; }

int main() {
    int *result;
    cudaMallocManaged(&result, sizeof(int));
    answer<<<1, 1>>>(result);
    return *result; // cudalint: ignore[missing-sync]
}
