#include <cassert>

struct Tensor {
    int rows;
    float *data;
};

void consume(const Tensor *tensor);

// It stores into a tensor of its own, so what it demands of the given one holds for it alone.
void firstRow(const Tensor *tensor) {
    assert(tensor->rows == 1);
    Tensor row;
    row.data = tensor->data;
    consume(&row);
}

__global__ void stage(float *out) {
    __shared__ float tile[32];
    tile[threadIdx.x] = out[threadIdx.x]; // want out-of-bounds
}

void stageRows(Tensor *tensor) { stage<<<1, tensor->rows == 1 ? 32 : 64>>>(tensor->data); }
