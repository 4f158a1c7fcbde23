__global__ void fill(float *a) { a[threadIdx.x + 1] = 1; }

int main() {
    float *a;
    cudaMalloc(&a, 64 * sizeof(float));
    for (int step = 0; step < 10; step++) {
        --a;
        fill<<<1, 64>>>(a); // cudalint: ignore[out-of-bounds]
    }
}
