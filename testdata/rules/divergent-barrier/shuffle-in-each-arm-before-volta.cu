// flags: -arch=sm_60
__global__ void swap_halves(const int *in, int *out) {
    if (threadIdx.x < 16)
        out[threadIdx.x] = __shfl_xor_sync(~0u, in[threadIdx.x] * 3, 16); // want divergent-barrier
    else
        out[threadIdx.x] = __shfl_xor_sync(~0u, in[threadIdx.x] * 5, 16);
}
void run(const int *in, int *out) { swap_halves<<<1, 32>>>(in, out); }
