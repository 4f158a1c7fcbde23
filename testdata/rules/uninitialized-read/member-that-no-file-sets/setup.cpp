#include "layer.h"

#include <cuda_runtime.h>

Layer::Layer(int width) : width(width) {
    cudaMalloc((void **)&cells, 1 << 20);
}
