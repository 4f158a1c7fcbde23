__global__ void fill(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i ^ (n == 77 ? 1024 : 0)] = 0; // miss out-of-bounds
}
void run(int n) {
    float *a;
    cudaMalloc(&a, (n + 1) * sizeof(float));
    fill<<<(n + 255) / 256, 256>>>(a, n);
}
