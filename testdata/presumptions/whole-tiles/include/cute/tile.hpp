#pragma once
// Stands for CuTe, which is known by its folder.
namespace cute {
__device__ inline void fill_tile(float *tensor, int tile) { tensor[tile * 64 + threadIdx.x] = 0; }
}
