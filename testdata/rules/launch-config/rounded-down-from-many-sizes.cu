#include <assert.h>

struct Shape {
    long extents[4];
};
Shape shapeOf(const float *);

static long elementsOf(const float *a) {
    Shape shape = shapeOf(a);
    return shape.extents[0] * shape.extents[1] * shape.extents[2] * shape.extents[3];
}

__global__ void negate(float *a, long n) {
    long i = (long)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        a[i] = -a[i];
}

void negateAll(float *a) {
    long n = elementsOf(a);
    negate<<<n / 256, 256>>>(a, n); // want launch-config
}

void negateWhole(float *a) {
    long n = elementsOf(a);
    assert(n % 256 == 0);
    negate<<<n / 256, 256>>>(a, n);
}
