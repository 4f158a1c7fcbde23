// A virtual allocator turns out to be the host's.
#include <stdlib.h>
struct Allocator { virtual void *allocate(size_t bytes) = 0; };
struct HostAllocator : Allocator { void *allocate(size_t bytes) override { return malloc(bytes); } };
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
static void compute(Allocator &allocator) {
    fill<<<1, 64>>>((float *)allocator.allocate(256)); // want host-pointer
}
int main() {
    HostAllocator allocator;
    compute(allocator);
}
