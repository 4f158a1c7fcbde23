// At an odd size, the last thread's partner lies past the end.
__global__ void swap_pairs(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i ^ 1] = in[i]; // want out-of-bounds
}
void run(const int *in, int n) {
    if (n < 2 || n > 19)
        return;
    int *out;
    cudaMalloc(&out, n * sizeof(int));
    swap_pairs<<<(n + 7) / 8, 8>>>(in, out, n);
}
