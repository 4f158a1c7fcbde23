#include <algorithm>
__global__ void folded(float *a, int n) {
    int i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0;
}
void run_folded(float *a, int n) {
    int blocks = (n + 255) / 256;
    dim3 grid(std::min(blocks, 65535), (blocks + 65534) / 65535);
    folded<<<grid, 256>>>(a, n);
}

__global__ void clamped(float *a, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = 0;
}
void run_clamped(float *a, unsigned n, unsigned wanted) {
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, clamped);
    unsigned threads = std::min(wanted, (unsigned)attributes.maxThreadsPerBlock);
    clamped<<<n / threads + 1, threads>>>(a, n);
}

__global__ void reverse(double *a) {
    extern __shared__ double s[];
    s[threadIdx.x] = a[threadIdx.x];
    __syncthreads();
    a[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}
int tuned_threads();
void run_reverse(double *a) {
    int threads = tuned_threads();
    reverse<<<1, threads, threads * sizeof(double)>>>(a);
}
