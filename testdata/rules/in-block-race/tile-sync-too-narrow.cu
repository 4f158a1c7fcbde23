// A tile of 32 is synced, and the whole block is read.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void reverse(int *v) {
    __shared__ int s[128];
    cg::thread_block block = cg::this_thread_block();
    auto tile = cg::tiled_partition<32>(block);
    s[block.thread_rank()] = v[block.thread_rank()]; // want in-block-race
    tile.sync();
    v[block.thread_rank()] = s[127 - block.thread_rank()];
}
void run(int *v) { reverse<<<1, 128>>>(v); }
