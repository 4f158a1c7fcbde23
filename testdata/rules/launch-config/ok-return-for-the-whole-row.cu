// The test is the same for every element of the row, so the return skips none that is wanted.
__global__ void fill_rows(const int *is_empty, float *out, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        if (is_empty[blockIdx.y])
            return;
        out[blockIdx.y * n + i] = 1;
    }
}

void fill(const int *is_empty, float *out) { fill_rows<<<dim3(2, 8), 64>>>(is_empty, out, 4096); }
