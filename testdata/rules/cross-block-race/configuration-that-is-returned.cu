// flags: -arch=sm_90
// The configuration points at its own attribute, which is how the cluster's size is known.
#include <cooperative_groups.h>

__global__ void swap_halves(int *out) {
    __shared__ int mine[32];
    auto cluster = cooperative_groups::this_cluster();
    mine[threadIdx.x] = out[blockIdx.x * 32 + threadIdx.x];
    cluster.sync();
    const int *theirs = cluster.map_shared_rank(mine, cluster.block_rank() ^ 1);
    out[blockIdx.x * 32 + threadIdx.x] = theirs[threadIdx.x]; // want cross-block-race
}

struct Configuration {
    cudaLaunchConfig_t launch;
    cudaLaunchAttribute attributes[1];
};

Configuration in_pairs() {
    Configuration made = {};
    made.attributes[0].id = cudaLaunchAttributeClusterDimension;
    made.attributes[0].val.clusterDim = {2, 1, 1};
    made.launch.gridDim = 2;
    made.launch.blockDim = 32;
    made.launch.attrs = made.attributes;
    made.launch.numAttrs = 1;
    return made;
}

void run(int *out) {
    Configuration configuration = in_pairs();
    cudaLaunchKernelEx(&configuration.launch, swap_halves, out);
}
