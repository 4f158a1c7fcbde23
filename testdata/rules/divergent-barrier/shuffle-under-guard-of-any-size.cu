__global__ void sum(const float *in, float *total, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float v = in[i];
        for (int d = 16; d > 0; d /= 2)
            v += __shfl_down_sync(0xffffffff, v, d); // want divergent-barrier
        if (threadIdx.x % 32 == 0)
            atomicAdd(total, v);
    }
}

__global__ void sum_of_whole_warps(const float *in, float *total, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(total, in[i] + __shfl_xor_sync(0xffffffff, in[i], 16));
}

// Pairs of lanes come or stay away together.
__global__ void swap_pairs(float *v, int pairs) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i / 2 < pairs)
        v[i] = __shfl_xor_sync(0xffffffff, v[i], 1);
}

void run_on_pairs(float *v, int pairs) {
    swap_pairs<<<(pairs + 127) / 128, 256>>>(v, pairs);
}
void run(const float *in, float *total, int n) {
    sum<<<(n + 255) / 256, 256>>>(in, total, n);
}
void run_on_rows(const float *in, float *total, int rows) {
    sum_of_whole_warps<<<(rows * 32 + 255) / 256, 256>>>(in, total, rows * 32);
}
