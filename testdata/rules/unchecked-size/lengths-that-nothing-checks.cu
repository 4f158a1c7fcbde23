// flags: --enable=unchecked-size
#include <cassert>
__global__ void row(float *a, short n) {
    if (threadIdx.x < n) a[threadIdx.x] = 0; // want unchecked-size
}
void one_block(float *a, short n) { row<<<1, 256>>>(a, n); }

__global__ void clear(float *a, int rows) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < rows) a[i] = 0; // want unchecked-size
}
void other_count(float *a, short rows, short entries) { clear<<<(entries + 255) / 256, 256>>>(a, rows); }

__global__ void medians(const int *start, const int *column, int *out) {
    int list[32], count = 0;
    for (int j = start[threadIdx.x]; j < start[threadIdx.x + 1]; j++)
        list[count++] = column[j]; // want unchecked-size
    out[threadIdx.x] = count ? list[count / 2] : 0;
}
void loaded_length(const int *start, const int *column, int *out) { medians<<<1, 32>>>(start, column, out); }
