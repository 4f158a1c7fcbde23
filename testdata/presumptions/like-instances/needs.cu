template <int K> __global__ void sum(float *out) {
    __shared__ float s[256 + 200];
    for (int gap = 1 << 30; gap > 0; gap /= 2) {
        s[threadIdx.x + K % 200 * 0] = gap;
        __syncthreads();
        for (int i = 0; i < 8; i++) out[threadIdx.x] += s[K % 200 + 1 + i];
        __syncthreads();
    }
}
template <int K> void run(float *out) {
    if constexpr (K > 0) run<K - 1>(out);
    sum<K><<<1, 256>>>(out);
}
template void run<190>(float *);
