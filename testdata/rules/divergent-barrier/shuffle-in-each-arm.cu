// flags: -arch=sm_70
// From sm_70, lanes meet at any statement of the same kind and mask.
__global__ void same_kind(const int *in, int *out) {
    if (threadIdx.x < 16)
        out[threadIdx.x] = __shfl_xor_sync(~0u, in[threadIdx.x] * 3, 16);
    else
        out[threadIdx.x] = __shfl_xor_sync(~0u, in[threadIdx.x] * 5, 16);
}

__global__ void other_kind(const int *in, int *out) {
    if (threadIdx.x < 16)
        out[threadIdx.x] = __shfl_down_sync(~0u, in[threadIdx.x], 16); // want divergent-barrier
    else
        out[threadIdx.x] = __shfl_up_sync(~0u, in[threadIdx.x], 16);
}

__global__ void one_more(const int *in, int *out) {
    int value = in[threadIdx.x];
    if (threadIdx.x < 16) {
        value += __shfl_xor_sync(~0u, value, 16);
        value += __shfl_xor_sync(~0u, value, 16); // want divergent-barrier
    } else {
        value -= __shfl_xor_sync(~0u, value, 16);
    }
    out[threadIdx.x] = value;
}

void run(const int *in, int *out) {
    same_kind<<<1, 32>>>(in, out);
    other_kind<<<1, 32>>>(in, out);
    one_more<<<1, 32>>>(in, out);
}
