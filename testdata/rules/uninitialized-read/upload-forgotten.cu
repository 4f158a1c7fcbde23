// One input is uploaded twice, the other never.
__global__ void add(const float *a, const float *b, float *out) {
    float first = a[threadIdx.x];
    out[threadIdx.x] = first + b[threadIdx.x]; // want uninitialized-read
}
void run(const float *x, const float *y, float *out) {
    float *a, *b;
    cudaMalloc(&a, 256);
    cudaMalloc(&b, 256);
    cudaMemcpy(a, x, 256, cudaMemcpyHostToDevice);
    cudaMemcpy(a, y, 256, cudaMemcpyHostToDevice);
    add<<<1, 64>>>(a, b, out);
}
