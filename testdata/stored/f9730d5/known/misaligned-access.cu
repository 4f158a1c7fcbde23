__global__ void weigh(const int *counts, double *weights, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        weights[i] = 1.0 / counts[i];
}

void run(int n) {
    char *workspace;
    cudaMalloc(&workspace, n * (sizeof(int) + sizeof(double)));
    int *counts = (int *)workspace;
    double *weights = (double *)(workspace + n * sizeof(int));
    cudaMemset(counts, 1, n * sizeof(int));
    weigh<<<(n + 255) / 256, 256>>>(counts, weights, n);
}
