// Code that does not parse. Only what touches a kernel or a launch leaves a gap.
#include "absent.h"

typedef Absent Scalar;

__global__ void sound(float *p, int n) { p[n] = 0; }

__device__ void helper(float *p) {
    Scalar s = 1;
    absent_barrier(p);
    p[0] = s;
}

__global__ void damaged(float *p) { helper(p); }

void unrelated(int n) {
    int kept = n, lost = absent_call(n);
    kept = = lost;
    if (absent_test(kept))
        kept++;
}

void launches(Tensor tensor, int n) {
    sound<<<n, 32>>>(tensor.data(), n);
    sound<<<absent_grid, 32>>>(nullptr, n);
}

ABSENT_MODULE(name, m) = 1, { sound<<<1, 1>>>(nullptr, 0); }

struct Model {
    Handle handle;
    float *weights;
};

size_t partly_known(Model *models) {
    cudaFree(models[1].weights);
    return sizeof(Model) + sizeof(Scalar);
}

template <class T> __device__ void fails_when_used(T) { typename T::Inner x; }
__global__ void uses_failed_instance() { fails_when_used(1); }

template <class T> __global__ void pattern(T *p, Absent value) { p[0] = value; }
