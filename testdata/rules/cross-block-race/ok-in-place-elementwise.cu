// Aliased arguments, but each thread keeps to its element.
__global__ void add(const float *a, const float *b, float *sum, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        sum[i] = a[i] + b[i];
}
void run(float *a, const float *b, int n) { add<<<(n + 63) / 64, 64>>>(a, b, a, n); }
