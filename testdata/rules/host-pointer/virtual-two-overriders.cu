// A virtual call with two overriders: the known dynamic type of the object does not pick one.
#include <cstdlib>
struct Alloc { virtual void *get(size_t) = 0; };
struct Heap : Alloc { void *get(size_t n) override { return malloc(n); } };
struct Gpu : Alloc { void *get(size_t n) override { void *p; cudaMalloc(&p, n); return p; } };
__global__ void k(int *v) { v[threadIdx.x] = 1; }
int main() {
    Heap heap; Gpu gpu; Alloc &a = heap;
    k<<<1, 64>>>((int *)a.get(256)); // miss host-pointer
}
