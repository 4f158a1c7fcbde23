// float4 for the body, floats for the tail.
__global__ void clear(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 4)
        reinterpret_cast<float4 *>(v)[i] = make_float4(0, 0, 0, 0);
    if (i < n % 4)
        v[n - 1 - i] = 0;
}
void run(int n) {
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    clear<<<(n + 511) / 512, 128>>>(v, n);
}
