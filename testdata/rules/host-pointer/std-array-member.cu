// A std::array inside an object on the stack.
#include <array>
__global__ void weigh(float *v, const float *taps) { v[threadIdx.x] *= taps[threadIdx.x % 4]; }
struct Filter {
    std::array<float, 4> taps{};
    void apply(float *v) const {
        weigh<<<1, 64>>>(v, taps.data()); // want host-pointer
    }
};
void run(float *v) { Filter().apply(v); }
