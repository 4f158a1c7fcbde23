// Clang drops the call, whose declaration needs the absent header, with no error of its own.
#include <spectrum/transform.h>
bool invert(const Spectrum *in, float *out);
__global__ void rescale(float *a) { a[threadIdx.x] /= 64; }
void run(const Spectrum *in) {
    float *signal;
    cudaMalloc(&signal, 64 * sizeof(float));
    if (!invert(in, signal))
        return;
    rescale<<<1, 64>>>(signal);
}
