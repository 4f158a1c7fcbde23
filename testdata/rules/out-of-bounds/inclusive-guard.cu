// The guard is off by one, at a run-time size.
__global__ void fill(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > n)
        return;
    v[i] = 0; // want out-of-bounds
}
void run(int n) {
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    fill<<<(n + 127) / 128, 128>>>(v, n);
}
