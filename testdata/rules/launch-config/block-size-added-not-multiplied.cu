#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
    fprintf(stderr, "%s at line %d\n", cudaGetErrorName(e_), __LINE__); exit(2); } } while (0)
#define THREADS 128
#define BLOCKS 64

__global__ void blockProducts(const float *u, const float *v, float *perBlock, size_t count) {
    __shared__ float partial[THREADS];
    const int step = gridDim.x * blockDim.x;
    float sum = 0;
    for (int i = threadIdx.x + blockDim.x + blockIdx.x; i < count; i += step)
        sum += u[i] * v[i];
    partial[threadIdx.x] = sum;
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0) perBlock[blockIdx.x] = partial[0];
}

int main() {
    const size_t count = BLOCKS * THREADS * 16;
    float *host, *u, *v, *perBlock, got[BLOCKS];
    double expected = 0, total = 0;
    CK(cudaMallocHost(&host, count * sizeof(float)));
    for (size_t i = 0; i < count; i++) {
        host[i] = i / 1000 % 7;
        expected += host[i] * host[i];
    }
    CK(cudaMalloc(&u, count * sizeof(float)));
    CK(cudaMalloc(&v, count * sizeof(float)));
    CK(cudaMalloc(&perBlock, sizeof got));
    CK(cudaMemcpy(u, host, count * sizeof(float), cudaMemcpyHostToDevice));
    CK(cudaMemcpy(v, host, count * sizeof(float), cudaMemcpyHostToDevice));
    blockProducts<<<BLOCKS, THREADS>>>(u, v, perBlock, count); // want launch-config
    CK(cudaGetLastError());
    CK(cudaMemcpy(got, perBlock, sizeof got, cudaMemcpyDeviceToHost));
    for (float g : got) total += g;
    return total != expected;
}
