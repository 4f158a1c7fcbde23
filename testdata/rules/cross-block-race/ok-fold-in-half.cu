// The lower half adds the upper half, with an odd middle left alone.
__global__ void fold(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, kept = (n + 1) / 2;
    if (i < n / 2)
        v[i] += v[i + kept];
}
void run(float *v, int n) {
    for (; n > 1; n = (n + 1) / 2)
        fold<<<(n / 2 + 127) / 128, 128>>>(v, n);
}
