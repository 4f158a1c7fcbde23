struct Span {
    float *first;
    int length;
};

__global__ void fill(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1; // want out-of-bounds
}

__global__ void fill_guarded(Span span) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < span.length)
        span.first[i] = 1;
}

// One thread is all that this is launched with.
__global__ void count(int *total) {
    total[0] += threadIdx.x + 1;
}

__global__ void parent(float *values, float *rows, int *total, int n) {
    int length = n - threadIdx.x;
    fill_guarded<<<(length + 63) / 64, 64>>>(Span{rows + n * threadIdx.x, length});
    if (threadIdx.x == 1) {
        fill<<<(n + 63) / 64, 64>>>(values);
        count<<<1, 1>>>(total);
        fill_guarded<<<1, 2 * 1024>>>(Span{values, n}); // want launch-config
    }
}

int main() {
    float *values, *rows;
    int *total;
    cudaMalloc(&values, 100 * sizeof(float));
    cudaMalloc(&rows, 400 * sizeof(float));
    cudaMallocManaged(&total, sizeof(int));
    parent<<<1, 4>>>(values, rows, total, 100);
}
