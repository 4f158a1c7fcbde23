// A std::unique_ptr that owns device memory.
#include <memory>
struct Free { void operator()(float *p) const { cudaFree(p); } };
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
int main() {
    float *raw;
    cudaMalloc(&raw, 256);
    std::unique_ptr<float, Free> owner(raw);
    fill<<<1, 64>>>(owner.get());
}
