// The buffer is padded to a power of two by a loop.
__global__ void fill(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(int n) {
    int padded = 256;
    while (padded < n)
        padded *= 2;
    float *v;
    cudaMalloc(&v, padded * sizeof(float));
    fill<<<(n + 255) / 256, 256>>>(v);
}
