// Columns are contiguous, and the rows are rounded up with ceilf.
#include <math.h>
#define AT(i, j, ld) ((j) * (ld) + (i))
__global__ void scale_columns(float *a, const float *factor, int rows) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y;
    a[AT(i, j, rows)] *= factor[j]; // want unpadded-index
}
void run(float *a, const float *factor, int rows, int cols) {
    scale_columns<<<dim3((int)ceilf(rows / 128.0f), cols), 128>>>(a, factor, rows);
}
