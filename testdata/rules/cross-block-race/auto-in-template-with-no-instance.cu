// With the header absent the template has no instance, so one is made for its lambda.
#include <framework/dispatch.h>
template <typename T> __global__ void sum(const T *in, T *out) {
    out[0] += in[blockIdx.x + 1]; // want cross-block-race
    auto finish = [&]() { out[blockIdx.x + 1] = in[0]; }; 
    finish();
}
