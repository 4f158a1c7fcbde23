// An end pointer is compared, never read.
__global__ void clear(float *begin, float *end) {
    for (float *p = begin + threadIdx.x; p < end; p += blockDim.x)
        *p = 0;
}
void run(int n) {
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    clear<<<1, 64>>>(v, v + n);
    cudaFree(v);
}
