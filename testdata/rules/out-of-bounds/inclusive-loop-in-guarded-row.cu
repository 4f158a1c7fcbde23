// Every axis is guarded; it is the inner loop that runs one too far.
__global__ void sum_rest(const int *in, int *out, int w) {
    for (unsigned x = threadIdx.x; x < w; x += blockDim.x) {
        int sum = 0;
        for (int k = x; k <= w; k += 5)
            sum += in[threadIdx.y * w + k]; // want out-of-bounds
        out[threadIdx.y * w + x] = sum;
    }
}
void run(int *out) {
    int *in;
    cudaMalloc(&in, 20 * 3 * sizeof(int));
    cudaMemset(in, 0, 20 * 3 * sizeof(int));
    sum_rest<<<1, dim3(8, 3)>>>(in, out, 20);
}
