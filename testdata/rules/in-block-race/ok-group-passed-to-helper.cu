// A helper syncs the group that it is given.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__device__ int mirrored(cg::thread_group group, int *s, int value) {
    s[group.thread_rank()] = value;
    group.sync();
    return s[group.size() - 1 - group.thread_rank()];
}
__global__ void reverse(int *v) {
    __shared__ int s[128];
    v[threadIdx.x] = mirrored(cg::this_thread_block(), s, v[threadIdx.x]);
}
void run(int *v) { reverse<<<1, 128>>>(v); }
