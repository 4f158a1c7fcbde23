// flags: -Iinclude
// A call's result is reused only where the numbers behind its references are the same too.
#include <cute/layout.hpp>

__global__ void corners(float *out) {
    float tile[32] = {}, other[32] = {};
    cute::Stride stride = {8, 1};
    int row = 3;
    tile[cute::offset_of(row, 7, stride)] = 1;
    out[threadIdx.x] = tile[cute::offset_of(row, 7, stride)];
    row = 4;
    tile[cute::offset_of(row, 7, stride)] = 2; // want out-of-bounds
    row = 3;
    stride.column = 2;
    other[cute::offset_of(row, 7, stride)] = 3; // want out-of-bounds
}
