#include <assert.h>

__global__ void narrow(float *out, const double *in) {
    out[threadIdx.x] = in[threadIdx.x];
}

void narrowAll(float *out, const double *in, int n) {
    assert(n % 256 == 0);
    narrow<<<n / 256, 256>>>(out, in); // want launch-config
}
