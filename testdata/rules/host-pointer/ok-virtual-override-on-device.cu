// The override replaces the base class's host allocator.
#include <stdlib.h>
struct Allocator { virtual void *allocate(size_t bytes) { return malloc(bytes); } };
struct DeviceAllocator : Allocator {
    void *allocate(size_t bytes) override {
        void *p;
        cudaMalloc(&p, bytes);
        return p;
    }
};
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
static void compute(Allocator &allocator) { fill<<<1, 64>>>((float *)allocator.allocate(256)); }
int main() {
    DeviceAllocator allocator;
    compute(allocator);
}
