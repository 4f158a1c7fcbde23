__global__ void column(float *a, int stride) {
    a[threadIdx.x * stride] = 0; // miss out-of-bounds
}
// `stride` is 64.
void run(int stride) {
    float *a;
    cudaMalloc(&a, 1024 * sizeof(float));
    column<<<1, 32>>>(a, stride);
}
