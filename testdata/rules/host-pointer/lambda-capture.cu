// A device lambda captures a host pointer.
// flags: --extended-lambda
#include <stdlib.h>
template <typename Body> __global__ void for_each(Body body) { body(threadIdx.x); }
int main() {
    float *v = (float *)malloc(64 * sizeof(float));
    auto clear = [=] __device__(int i) { v[i] = 0; };
    for_each<<<1, 64>>>(clear); // want host-pointer
}
