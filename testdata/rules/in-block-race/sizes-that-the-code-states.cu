__global__ void channel_sums(const float *x, float *sums, int n, int channels, int spatial) {
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        sums[i / spatial % channels] += x[i]; // want in-block-race
}
// The outermost remainder may be idle, and a stride may be the divisor.
__global__ void transpose_add(const float *x, float *y, int n, int rows, int columns, int pitch) {
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        y[i / columns % rows * pitch + i % columns] += x[i];
}
void run(const float *x, float *y, float *sums, int n, int a, int b, int c) {
    channel_sums<<<1, 256>>>(x, sums, n, a, b);
    transpose_add<<<1, 256>>>(x, y, n, a, b, c);
}

__global__ void reverse_rows(const float *a, float *out, int rows, int n) {
    extern __shared__ float s[];
    for (int r = blockIdx.x; r < rows; r += gridDim.x) {
        for (int i = threadIdx.x; i < n; i += blockDim.x) s[i] = a[r * n + i]; // want in-block-race
        __syncthreads();
        for (int i = threadIdx.x; i < n; i += blockDim.x) out[r * n + i] = s[n - 1 - i];
    }
}
struct Rows {
    int rows, n, threads;
    float *a, *out;
    void reverse();
};
void Rows::reverse() { reverse_rows<<<64, threads, n * sizeof(float)>>>(a, out, rows, n); }
