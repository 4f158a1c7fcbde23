// flags: --enable=unchecked-size
#include <cassert>

__global__ void row_sums(const float *a, float *sums, int columns) {
    float v = a[blockIdx.x * columns + threadIdx.x];
    for (int step = 16; step; step /= 2)
        v += __shfl_down_sync(0xffffffff, v, step); // want unchecked-size
    if (threadIdx.x % 32 == 0) atomicAdd(&sums[blockIdx.x], v);
}
void thread_for_each_column(const float *a, float *sums, short rows, short columns) {
    if (columns <= 1024) row_sums<<<rows, columns>>>(a, sums, columns);
}

__global__ void reverse_tiles(float *a, int n) {
    __shared__ float tile[128];
    for (int i = threadIdx.x; i < n; i += 128) {
        tile[threadIdx.x] = a[i];
        __syncthreads(); // want unchecked-size
        a[i] = tile[127 - threadIdx.x];
        __syncthreads();
    }
}
void barrier_in_stride_loop(float *a, int n) { reverse_tiles<<<1, 128>>>(a, n); }

__global__ void filter(const float *taps, float *out, int count) {
    float own[16];
    for (int i = 0; i < count; i++) own[i] = taps[i]; // want unchecked-size
    out[threadIdx.x] = own[0];
}
void fixed_capacity(const float *taps, float *out, int count) { filter<<<1, 32>>>(taps, out, count); }

__global__ void first_vectors(const float *a, float4 *out, size_t stride) {
    out[threadIdx.x] = *reinterpret_cast<const float4 *>(a + threadIdx.x * stride); // want unchecked-size
}
void odd_stride(const float *a, float4 *out, size_t stride) { first_vectors<<<1, 32>>>(a, out, stride); }
