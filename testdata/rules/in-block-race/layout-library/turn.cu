#include <cute/tensor.hpp>

template <class T> __global__ void turn(const T *in, T *out) {
    __shared__ T tile[128];
    cute::copy(in, tile, cute::pair(2 * int(threadIdx.x), cute::Int<2>()));
    __syncthreads();
    cute::copy(tile, out, cute::pair(126 - 2 * int(threadIdx.x), cute::Int<2>()));
    cute::copy(in + 128, tile, cute::pair(2 * int(threadIdx.x), cute::Int<2>())); // want in-block-race
}

void run(const float *in, float *out) { turn<<<1, 64>>>(in, out); }
