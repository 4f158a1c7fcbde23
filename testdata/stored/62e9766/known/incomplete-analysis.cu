__global__ void fill(float *values) {
    values[threadIdx.x] = FILL_VALUE;
}

void run(float *values) { fill<<<1, 64>>>(values); }
