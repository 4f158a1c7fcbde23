// What one store says of a member does not hold after the others.
#include <stdlib.h>
__global__ void twice(float *a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] *= 2;
}
struct Moved {
    explicit Moved(int count);
    void to_device();
    void step();
    int n;
    float *a;
};
Moved::Moved(int count) : n(count), a((float *)malloc(count * sizeof(float))) {}
void Moved::to_device() { cudaMalloc(&a, n * sizeof(float)); }
void Moved::step() { twice<<<(n + 255) / 256, 256>>>(a, n); }

struct Pinned {
    explicit Pinned(int count);
    void pin();
    void step();
    int n;
    float *a;
};
Pinned::Pinned(int count) : n(count), a((float *)malloc(count * sizeof(float))) {}
void Pinned::pin() { cudaHostRegister(a, n * sizeof(float), cudaHostRegisterMapped); }
void Pinned::step() { twice<<<(n + 255) / 256, 256>>>(a, n); }

struct Growing {
    Growing();
    void use(int count);
    void step();
    int n;
    float *a;
};
Growing::Growing() : n(0) { cudaMalloc(&a, 500 * sizeof(float)); }
void Growing::use(int count) { n = count > 500 ? 500 : count; }
void Growing::step() { twice<<<(n + 255) / 256, 256>>>(a, n); }
