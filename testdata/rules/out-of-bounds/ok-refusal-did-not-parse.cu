#include <absent/format.h>
#include <stdexcept>

__global__ void clear(float *a) { a[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void clearAll(float *a, unsigned n) {
    if (n % 128 != 0)
        throw std::runtime_error{absent::format("not a multiple of {}", 128)};
    clear<<<(n + 127) / 128, 128>>>(a);
}
