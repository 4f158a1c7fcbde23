// With the header absent the template has no instance, and the lambda's type is never deduced.
#include <framework/dispatch.h>
template <typename T> __global__ void sum(const T *in, T *out) {
    out[0] += in[blockIdx.x + 1]; // want cross-block-race
    auto finish = [&]() { out[blockIdx.x + 1] = in[0]; }; // want incomplete-analysis
    finish();
}
