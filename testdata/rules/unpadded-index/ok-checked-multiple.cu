// The host refuses widths that are no multiple.
#include <assert.h>
__global__ void bump(float *a, int w) { a[blockIdx.y * w + blockIdx.x * 32 + threadIdx.x] += 1; }
void run(float *a, int w, int h) {
    assert(w % 32 == 0);
    bump<<<dim3((w + 31) / 32, h), 32>>>(a, w);
}
