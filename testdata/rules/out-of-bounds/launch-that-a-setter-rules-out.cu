#include <cassert>

struct Tensor {
    int type;
    float *data;
};

// One way to fill a tensor. Its check says nothing of those that are filled elsewhere.
void allocateFloats(Tensor *tensor, int count) {
    assert(tensor->type == 0);
    cudaMalloc(&tensor->data, count * sizeof(float));
}

__global__ void rotate(float *out) {
    __shared__ float tile[32];
    tile[threadIdx.x] = out[threadIdx.x]; // want out-of-bounds
}

void rotateInts(Tensor *tensor) {
    assert(tensor->type == 1);
    rotate<<<1, 64>>>(tensor->data);
}

void rotateFloats(Tensor *tensor) { rotate<<<1, 32>>>(tensor->data); }
