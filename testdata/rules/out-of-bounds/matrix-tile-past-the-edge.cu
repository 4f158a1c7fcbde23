// flags: -arch=sm_80
#include <mma.h>
using namespace nvcuda;

__global__ void clear_by_rows(float *c, int pitch) {
    wmma::fragment<wmma::accumulator, 32, 8, 16, float> tile;
    wmma::fill_fragment(tile, 0.0f);
    wmma::store_matrix_sync(c, tile, pitch, wmma::mem_row_major); // want out-of-bounds
}

__global__ void clear_by_columns(float *c, int pitch) {
    wmma::fragment<wmma::accumulator, 32, 8, 16, float> tile;
    wmma::fill_fragment(tile, 0.0f);
    wmma::store_matrix_sync(c, tile, pitch, wmma::mem_col_major);
}

int main() {
    float *c;
    cudaMalloc(&c, 8 * 32 * sizeof(float));
    clear_by_columns<<<1, 32>>>(c, 32);
    clear_by_rows<<<1, 32>>>(c, 32);
}
