// flags: --enable=unchecked-size
// Nothing says that more than 16 peers are expected, so the default rules are silent.
#include <cassert>

__constant__ int ports[16], links[8];

__global__ void by_block(int *out) { out[blockIdx.x] = ports[blockIdx.x]; }       // want unchecked-size
__global__ void by_warp(int *out) { out[threadIdx.x] = ports[threadIdx.x / 32]; } // want unchecked-size

void greet(int *out, int ranks) { by_block<<<ranks - 1, 1>>>(out); }
void greet_in_warps(int *out, int ranks) { by_warp<<<1, 32 * (ranks - 1)>>>(out); } // want unchecked-size

// Here the code says how many it expects.
__global__ void by_checked_warp(int *out) { out[threadIdx.x] = links[threadIdx.x / 32]; } // want out-of-bounds

void greet_some(int *out, int ranks) {
    assert(ranks <= 24);
    by_checked_warp<<<1, 32 * (ranks - 1)>>>(out);
}
