__global__ void sum(float *out, int shift) {
    __shared__ float s[256];
    for (int gap = 1 << 30; gap > 0; gap /= 2) {
        s[threadIdx.x] = gap;
        __syncthreads();
        for (int i = 0; i < 8; i++) out[threadIdx.x] += s[shift % 200 + i];
        __syncthreads();
    }
}

__global__ void clear(float *out) { out[threadIdx.x] = 0; }
