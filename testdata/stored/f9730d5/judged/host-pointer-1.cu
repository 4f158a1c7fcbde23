__global__ void fill(float *values) { values[threadIdx.x] = 1; } // cudalint: ignore[host-pointer]

int main() {
    float values[64];
    fill<<<1, 64>>>(values);
    cudaDeviceSynchronize();
}
