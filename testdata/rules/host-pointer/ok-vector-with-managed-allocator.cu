// A std::vector whose allocator is managed.
#include <vector>
template <typename T> struct ManagedAllocator {
    using value_type = T;
    T *allocate(size_t n) {
        T *p;
        cudaMallocManaged(&p, n * sizeof(T));
        return p;
    }
    void deallocate(T *p, size_t) { cudaFree(p); }
};
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
int main() {
    std::vector<float, ManagedAllocator<float>> values(64);
    fill<<<1, 64>>>(values.data());
    cudaDeviceSynchronize();
}
