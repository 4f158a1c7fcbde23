#include <cuda.h>
#include <cuda_fp16.h>
#include <functional>

__global__ void rotate(float *sines) {
    float cosine;
    sincosf(threadIdx.x, &sines[threadIdx.x], &cosine); // want out-of-bounds
}

__global__ void add(__half *sums) {
    sums[threadIdx.x] += __half(1.f); // want out-of-bounds
}

__device__ void put(float *p, int i, int n) {
    if (n == 0)
        p[i] = 1; // want out-of-bounds
    else
        put(p, i + 8, n - 1);
}
__global__ void recurse(float *p) { put(p, threadIdx.x, 4); }

__global__ void asserted(float *p) {
    assert(threadIdx.x < 32);
    p[threadIdx.x] = 0; // want out-of-bounds
}

__global__ void fill(float *p, int n) {
    if (threadIdx.x < n)
        p[threadIdx.x] = 0; // want out-of-bounds
}

int count = 16;
struct Setup {
    Setup() { count *= 2; }
} setup;

int main() {
    CUdeviceptr address;
    cuMemAlloc(&address, 32 * sizeof(float));
    float *d = (float *)address;
    cudaMemset(d, 0, 32 * sizeof(float));
    rotate<<<1, 64>>>(d);
    add<<<1, 128>>>((__half *)d);
    recurse<<<1, 8>>>(d);
    asserted<<<1, 64>>>(d);
    std::function<void(int)> grow = [&](int more) { count += more; };
    grow(1);
    fill<<<1, 64>>>(d, count);
}
