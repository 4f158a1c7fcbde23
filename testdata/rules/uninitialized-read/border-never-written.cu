// The first kernel writes the interior, and the second reads everything.
__global__ void interior(float *v, int n) {
    int i = threadIdx.x;
    if (i > 0 && i < n - 1)
        v[i] = i;
}
__global__ void copy(const float *v, float *out) {
    out[threadIdx.x] = v[threadIdx.x]; // want uninitialized-read
}
void run(float *out) {
    float *v;
    cudaMalloc(&v, 256);
    interior<<<1, 64>>>(v, 64);
    copy<<<1, 64>>>(v, out);
}
