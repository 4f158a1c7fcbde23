#include "layer.h"

__global__ void spread(float *cells, int stride) {
    cells[threadIdx.x * stride] = 1; // want uninitialized-read
}

__global__ void fill(float *cells, int first) {
    cells[first + threadIdx.x] = 0;
}

void Layer::forward() {
    spread<<<1, 32>>>(cells, stride);
}

void Layer::clear() {
    fill<<<1, 32>>>(cells, first);
    fill<<<1, 32>>>(spare, 0); // want host-pointer
}
