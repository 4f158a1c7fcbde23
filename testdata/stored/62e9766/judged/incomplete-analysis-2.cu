__global__ void fill(float *values) {
    values[threadIdx.x] = FILL_VALUE; // cudalint: ignore[incomplete-analysis]
}

void run(float *values) { fill<<<1, 64>>>(values); }
