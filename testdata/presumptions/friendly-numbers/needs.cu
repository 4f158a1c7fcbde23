__global__ void column(float *a, int stride) {
    a[threadIdx.x * stride] = 0;
}
// `stride` is 32.
void run(int stride) {
    float *a;
    cudaMalloc(&a, 1024 * sizeof(float));
    column<<<1, 32>>>(a, stride);
}
