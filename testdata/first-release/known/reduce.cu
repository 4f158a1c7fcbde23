template <int SIZE> __global__ void sum(float *p) {
    __shared__ volatile float s[64];
    s[threadIdx.x] = p[threadIdx.x] * 0.5;
    __syncthreads();
    if (threadIdx.x >= 16) return;
    if (SIZE >= 32) s[threadIdx.x] += s[threadIdx.x + 8];
    if (SIZE >= 16) s[threadIdx.x] += s[threadIdx.x + 4];
    s[threadIdx.x] += s[threadIdx.x + 2];
    p[threadIdx.x] = s[threadIdx.x];
}
void run(float *d) {
    sum<32><<<1, 64>>>(d);
    sum<16><<<1, 64>>>(d);
}
