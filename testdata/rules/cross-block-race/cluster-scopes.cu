// flags: -arch=sm_90
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void __cluster_dims__(2) peer_not_started(int *out) {
    __shared__ int inbox;
    cg::cluster_group cluster = cg::this_cluster();
    *cluster.map_shared_rank(&inbox, cluster.block_rank() ^ 1) = blockIdx.x; // want cross-block-race
    cluster.sync();
    out[blockIdx.x] = inbox;
}

// A cluster's barrier orders the blocks of one cluster, and no others.
template <int DISTANCE> __device__ void swap(int *data, int *out) {
    if (DISTANCE == 1)
        data[blockIdx.x] = blockIdx.x;
    else
        data[blockIdx.x] = blockIdx.x; // want cross-block-race
    cg::this_cluster().sync();
    out[blockIdx.x] = data[blockIdx.x ^ DISTANCE];
}
__global__ void __cluster_dims__(2) within(int *data, int *out) { swap<1>(data, out); }
__global__ void __cluster_dims__(2) across(int *data, int *out) { swap<2>(data, out); }

__global__ void __cluster_dims__(2) count_in_cluster(int *counts) {
    asm volatile("red.relaxed.cluster.global.add.s32 [%0], 1;" ::"l"(counts + blockIdx.x / 2));
}
__global__ void __cluster_dims__(2) count_in_grid(int *counts) {
    asm volatile("red.relaxed.cluster.global.add.s32 [%0], 1;" ::"l"(counts)); // want cross-block-race
}

void run(int *data, int *out) {
    peer_not_started<<<2, 1>>>(out);
    within<<<4, 1>>>(data, out);
    across<<<4, 1>>>(data, out);
    count_in_cluster<<<4, 1>>>(data);
    count_in_grid<<<4, 1>>>(data);
}
