__global__ void fill(float *a, int n) {
    int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i < n) *reinterpret_cast<float4 *>(a + i) = make_float4(0, 0, 0, 0);
}
// `n` is a multiple of 4.
void run(float *a, int n) {
    fill<<<(n / 4 + 255) / 256, 256>>>(a, n);
}
