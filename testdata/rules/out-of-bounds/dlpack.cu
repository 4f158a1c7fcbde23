#include <dlpack/dlpack.h>

__global__ void clear(float *out, int rows, int columns) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column < columns)
        out[blockIdx.y * columns + column] = 0;
}

__global__ void clear_by_rows(float *out, int rows, int columns) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column < columns)
        out[blockIdx.y * rows + column] = 0; // want out-of-bounds
}

__global__ void clear_strided(float *out, int rows, int64_t stride) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows)
        out[row * stride] = 0;
}

static bool is_float(DLDataType type) { return type.code == kDLFloat && type.bits == 32; }

void whole(DLManagedTensor *managed) {
    DLTensor x = managed->dl_tensor;
    if (x.ndim != 2 || !is_float(x.dtype))
        return;
    int rows = x.shape[0], columns = x.shape[1];
    float *data = (float *)((char *)x.data + x.byte_offset);
    clear<<<dim3((columns + 63) / 64, rows), 64>>>(data, rows, columns);
}

void with_wrong_width(const DLTensor *x) {
    if (x->ndim != 2 || !is_float(x->dtype))
        return;
    int rows = x->shape[0], columns = x->shape[1];
    clear_by_rows<<<dim3((columns + 63) / 64, rows), 64>>>((float *)x->data, rows, columns);
}

void first_column(const DLTensor &x) {
    if (x.ndim == 2 && is_float(x.dtype))
        clear_strided<<<(x.shape[0] + 63) / 64, 64>>>((float *)x.data, x.shape[0], x.strides[0]);
}

float on_the_host(DLTensor x) { return x.shape[0] > 0 ? *(float *)x.data : 0; }
