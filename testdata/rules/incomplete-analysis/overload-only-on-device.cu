// The host pass lacks the overload, and never runs the kernel that calls it.
#include <cstdint>

#if __CUDA_ARCH__ >= 350
__device__ inline std::uint64_t atomicMax(std::uint64_t *cell, std::uint64_t value) {
    return atomicMax(reinterpret_cast<unsigned long long *>(cell), static_cast<unsigned long long>(value));
}
#endif

template <class T> __global__ void largest(const T *in, T *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicMax(out, in[i]);
}

__host__ __device__ inline int lanes() {
#ifdef __CUDA_ARCH__
    return warpSize;
#else
    return 32;
#endif
}

void run(const std::uint64_t *in, std::uint64_t *out, int n) {
    int block = 4 * lanes();
    largest<<<(n + block - 1) / block, block>>>(in, out, n);
}
