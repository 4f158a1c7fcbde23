// A group of unknown kind synchronises in a branch; the block's barrier still counts for all.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void spread(int *out) {
    __shared__ int first[16];
    cg::thread_group some = cg::tiled_partition(cg::this_thread_block(), 16);
    if (threadIdx.x < 16) {
        some.sync();
        first[threadIdx.x] = threadIdx.x;
    }
    __syncthreads();
    out[threadIdx.x] = first[0];
}
void run(int *out) { spread<<<1, 64>>>(out); }
