// A thread that fails one of these ends the whole kernel, so nobody waits for it.
#include <cassert>
__global__ void asserts(const int *a, int *out) {
    assert(a[threadIdx.x] >= 0);
    __syncthreads();
    out[threadIdx.x] = 0;
}
__global__ void traps(const int *a, int *out) {
    if (a[threadIdx.x] < 0) __trap();
    __syncthreads();
    out[threadIdx.x] = 0;
}
__global__ void first_large(const int *a, int *first, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        assert(a[i] >= 0);
        if (a[i] > 5) {
            atomicMin(first, i);
            break;
        }
    }
    __syncthreads();
}
void run(const int *a, int *out, int n) {
    asserts<<<1, 64>>>(a, out);
    traps<<<1, 64>>>(a, out);
    first_large<<<1, 64>>>(a, out, n);
    if (n < 512) first_large<<<1, n>>>(a, out, n);
}
