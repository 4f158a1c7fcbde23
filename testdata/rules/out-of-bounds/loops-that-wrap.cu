__global__ void down(float *p, size_t n) {
    for (size_t j = n - 1; j >= 0; --j)
        p[j] = 1; // want out-of-bounds
}

__global__ void remaining(float *p, size_t left) {
    for (; left > 0; left -= 32, p += 32)
        p[threadIdx.x] = 1; // want out-of-bounds
}

__global__ void step_over(float *p, int n) {
    for (int j = threadIdx.x; j != n; j += blockDim.x)
        p[j] = 1; // want out-of-bounds
}

__global__ void past_int(char *p, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        p[i] = 1; // want out-of-bounds
}

__global__ void ends_by_the_wrap(float *p, unsigned n, size_t m) {
    for (unsigned j = n - 1; j < n; --j)
        p[j] = 1;
    for (size_t j = m - 1; j < m; --j)
        p[j] = 2;
}

int main() {
    float *d;
    char *bytes;
    cudaMalloc(&d, 1024 * sizeof(float));
    cudaMalloc(&bytes, 2147483000);
    down<<<1, 1>>>(d, 100);
    remaining<<<1, 32>>>(d, 1000);
    step_over<<<1, 32>>>(d, 1024);
    past_int<<<1024, 256>>>(bytes, 2147483000);
    ends_by_the_wrap<<<1, 1>>>(d, 100, 100);
}
