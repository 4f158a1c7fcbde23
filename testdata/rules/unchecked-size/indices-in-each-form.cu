// flags: --enable=unchecked-size
#include <cassert>
#include <climits>
#define RANK (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void bound(float *x, int m, int n) {
    for (int i = RANK; i < m * n; i += blockDim.x * gridDim.x) x[i] = 0;
}
void product_as_bound(float *x, int m, int n) { bound<<<64, 256>>>(x, m, n); } // want unchecked-size

__global__ void gather(float *out, const float *table, const int *rows, int width) {
    out[threadIdx.x] = table[rows[0] * width + threadIdx.x];
}
void loaded_row(float *out, float *table, int *rows, int width) {
    gather<<<1, 256>>>(out, table, rows, width); // want unchecked-size
}

__global__ void clear_rows(float *x, int rows, int columns) {
    int row = RANK;
    for (int j = 0; row < rows && j < columns; j++) x[row * columns + j] = 0;
}
struct Matrix {
    int rows, columns;
    float *cells;
    void clear();
};
void Matrix::clear() { clear_rows<<<(rows + 255) / 256, 256>>>(cells, rows, columns); } // want unchecked-size

void product_is_checked(float *x, int rows, int columns) {
    assert((size_t)rows * columns <= INT_MAX);
    clear_rows<<<(rows + 255) / 256, 256>>>(x, rows, columns);
}

__global__ void never_launched(float *x, int rows, int columns) {
    int row = RANK;
    for (int j = 0; row < rows && j < columns; j++) x[row * columns + j] = 0; // want unchecked-size
}

__global__ void flat(float *x, size_t n) {
    size_t i = RANK;
    if (i < n) x[i] = 0;
}
void widened_late(float *x, size_t n) { flat<<<(n + 255) / 256, 256>>>(x, n); } // want unchecked-size

__global__ void split(float *x, long count, int columns) {
    for (long i = RANK; i < count; i += blockDim.x * gridDim.x) {
        int row = i / columns, column = i % columns;
        x[row * columns * 2 + column] = 0;
    }
}
void narrowed_row(float *x, long count, int columns) { split<<<64, 256>>>(x, count, columns); } // want unchecked-size

__global__ void wide(float *x, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] = 0;
}
void wide_throughout(float *x, size_t n) { wide<<<(n + 255) / 256, 256>>>(x, n); }
void product_in_the_grid(float *x, int m, int n) {
    wide<<<(m * n + 255) / 256, 256>>>(x, (size_t)m * n); // want unchecked-size
}

__global__ void narrow(float *x, int n) {
    for (int i = RANK; i < n; i += blockDim.x * gridDim.x) x[i] = 0;
}
void narrow_throughout(float *x, int n) { narrow<<<(n + 255) / 256, 256>>>(x, n); }

__constant__ int3 volume;
__global__ void voxels(float *x) {
    int i = RANK, j = blockIdx.y, k = blockIdx.z;
    if (i < volume.x && j < volume.y && k < volume.z)
        x[i + (j + k * volume.y) * volume.x] = 0; // want unchecked-size
}

__global__ void nothing() {}
void asks_the_device(int rows) {
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    if (rows <= properties.maxGridSize[1])
        nothing<<<dim3(1, rows), 256>>>();
}
