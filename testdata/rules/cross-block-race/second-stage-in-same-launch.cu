// Block 0 adds up the partial sums without waiting for the other blocks.
__global__ void total(const float *in, float *partial, float *out) {
    if (threadIdx.x == 0)
        partial[blockIdx.x] = in[2 * blockIdx.x] + in[2 * blockIdx.x + 1]; // want cross-block-race
    __threadfence();
    __syncthreads();
    if (blockIdx.x == 0 && threadIdx.x == 0) {
        float sum = 0;
        for (int b = 0; b < gridDim.x; b++)
            sum += partial[b];
        *out = sum;
    }
}
void run(const float *in, float *partial, float *out, int n) { total<<<n / 2, 32>>>(in, partial, out); }
