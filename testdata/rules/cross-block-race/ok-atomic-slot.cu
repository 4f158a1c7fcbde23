// An atomic counter hands each thread its own slot.
__global__ void keep_positive(const int *in, int *out, int *count, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > 0)
        out[atomicAdd(count, 1)] = in[i];
}
void run(const int *in, int *out, int *count, int n) { keep_positive<<<(n + 63) / 64, 64>>>(in, out, count, n); }
