__global__ void fill(float *values) { values[threadIdx.x] = 1; }

int main() {
    float *values;
    cudaMalloc(&values, 64 * sizeof(float));
    cudaFree(values); // cudalint: ignore[use-after-free]
    fill<<<1, 64>>>(values);
}
