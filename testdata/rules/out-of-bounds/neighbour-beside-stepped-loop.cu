// The right neighbour is past the end; the loop that steps by four is sound.
__global__ void sum_rest(const int *in, int *out, int n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int sum = 0;
    for (int k = i; k < n; k += 4)
        sum += in[k];
    out[i] = sum + in[i + 1]; // want out-of-bounds
}
void run(int *out) {
    int *in;
    cudaMalloc(&in, 5 * sizeof(int));
    cudaMemset(in, 0, 5 * sizeof(int));
    sum_rest<<<5 / 32 + 1, 32>>>(in, out, 5);
}
