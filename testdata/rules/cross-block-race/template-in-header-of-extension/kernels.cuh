template <typename T> __global__ void total(const T *in, T *out) {
    out[0] += in[blockIdx.x * blockDim.x + threadIdx.x]; // want cross-block-race
}
