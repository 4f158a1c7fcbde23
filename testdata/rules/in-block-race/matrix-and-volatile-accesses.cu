// flags: -arch=sm_90
#include <mma.h>
using namespace nvcuda;

__global__ void volatile_load(int *out) {
    __shared__ int cells[64];
    int other;
    cells[threadIdx.x] = out[threadIdx.x]; // want in-block-race
    asm volatile("ld.volatile.shared.b32 %0, [%1];"
                 : "=r"(other) : "r"((unsigned)__cvta_generic_to_shared(&cells[63 - threadIdx.x])));
    out[threadIdx.x] = other;
}

__global__ void stored_rows(uint4 *out, unsigned part) {
    __shared__ uint4 rows[64];
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %1, %1, %1};" // want in-block-race
                 ::"r"((unsigned)__cvta_generic_to_shared(&rows[threadIdx.x])), "r"(part));
    out[threadIdx.x] = rows[63 - threadIdx.x];
}

template <bool WAITS> __device__ void product(const half *a, float *tiles) {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 0.0f);
    wmma::load_matrix_sync(left, a + threadIdx.x / 32 * 16, 32);
    wmma::load_matrix_sync(right, a, 32);
    wmma::mma_sync(sum, left, right, sum);
    if (WAITS) {
        wmma::store_matrix_sync(tiles + threadIdx.x / 32 * 16, sum, 32, wmma::mem_row_major);
        __syncthreads();
    } else {
        wmma::store_matrix_sync(tiles + threadIdx.x / 32 * 16, sum, 32, wmma::mem_row_major); // want in-block-race
    }
}

template <bool WAITS> __global__ void tile_of_other_warp(const half *a, float *out) {
    __shared__ alignas(32) float tiles[16 * 32];
    product<WAITS>(a, tiles);
    out[threadIdx.x] = tiles[threadIdx.x];
}

void run(int *cells, uint4 *rows, const half *a, float *out) {
    volatile_load<<<1, 64>>>(cells);
    stored_rows<<<1, 64>>>(rows, 1);
    tile_of_other_warp<true><<<1, 64>>>(a, out);
    tile_of_other_warp<false><<<1, 64>>>(a, out);
}
