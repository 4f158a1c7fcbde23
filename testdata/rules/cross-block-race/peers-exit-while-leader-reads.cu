// flags: -arch=sm_90a
// The first block of a cluster adds up its peers' shared partial sums, but the closing barrier is
// only block-wide. The peers exit, and their shared memory is gone while it is being read.
#include <cstdint>
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
constexpr int CLUSTERS = 512, SPLITS = 4, WIDTH = 128;

__global__ void combine_splits(const int *in, int *out) {
    __shared__ int partial[WIDTH];
    cg::cluster_group cluster = cg::this_cluster();
    partial[threadIdx.x] = in[blockIdx.x * WIDTH + threadIdx.x];
    cluster.sync();
    if (cluster.block_rank() == 0) {
        __nanosleep(50000);
        int sum = 0;
        for (unsigned rank = 0; rank < cluster.num_blocks(); rank++) {
            const int *theirs = cluster.map_shared_rank(partial, rank);
            sum += theirs[threadIdx.x]; // want cross-block-race
        }
        out[blockIdx.x / SPLITS * WIDTH + threadIdx.x] = sum;
    }
    cg::this_thread_block().sync();
}

void run(const int *in, int *out) {
    cudaLaunchAttribute shape = {};
    shape.id = cudaLaunchAttributeClusterDimension;
    shape.val.clusterDim.x = SPLITS;
    shape.val.clusterDim.y = shape.val.clusterDim.z = 1;
    cudaLaunchConfig_t config = {};
    config.gridDim = CLUSTERS * SPLITS;
    config.blockDim = WIDTH;
    config.attrs = &shape;
    config.numAttrs = 1;
    cudaLaunchKernelEx(&config, combine_splits, in, out);
}
