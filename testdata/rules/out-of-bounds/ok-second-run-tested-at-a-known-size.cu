__global__ void sum_pairs(const float *in, float *total, int n) {
    float sum = 0;
    for (unsigned i = blockIdx.x * 1024 + threadIdx.x; i < n; i += 1024 * gridDim.x) {
        sum += in[i];
        if (i + 512 < n)
            sum += in[i + 512];
    }
    atomicAdd(total, sum);
}

void sum_image(const float *in, float *total, int rows, int columns) {
    int n = rows * columns;
    sum_pairs<<<(n + 1023) / 1024, 512>>>(in, total, n);
}

void sum_table(const float *in, float *total) { sum_pairs<<<5, 512>>>(in, total, 5000); }
