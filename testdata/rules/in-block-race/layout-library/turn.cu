#include <cute/tensor.hpp>

template <class T> struct Shape {
    static constexpr int threads = 64;
};

template <class T> __global__ __launch_bounds__(Shape<T>::threads, 2) void turn(const T *in, T *out) {
    __shared__ T tile[128];
    cute::copy(in, tile, cute::pair(2 * int(threadIdx.x), cute::Int<2>()));
    __syncthreads();
    cute::copy(tile, out, cute::pair(126 - 2 * int(threadIdx.x), cute::Int<2>()));
    cute::copy(in + 128, tile, cute::pair(2 * int(threadIdx.x), cute::Int<2>())); // want in-block-race
}

void run(const float *in, float *out) { turn<<<1, 64>>>(in, out); }
void run_wide(const float *in, float *out) { turn<<<1, 128>>>(in, out); } // want launch-config
