// flags: -arch=sm_90
#define PAIR 2

__global__ void __cluster_dims__(PAIR, 1, 1) paired() {}
template <int Blocks> __global__ void __cluster_dims__(1, Blocks) stacked() {}
__global__ void plain(float *values, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = 1;
}
__block_size__((128, 1, 1), (2, 1, 1)) __global__ void fixed(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1; // want out-of-bounds
}

void declared(int n) {
    paired<<<4, 32>>>();
    paired<<<5, 32>>>();                 // want launch-config
    paired<<<(n + 31) / 32, 32>>>();     // want launch-config
    paired<<<(n + 63) / 64 * 2, 32>>>();
    paired<<<n, 32>>>();
    stacked<4><<<dim3(3, 8), 32>>>();
    stacked<4><<<dim3(4, 6), 32>>>();   // want launch-config
    stacked<12><<<dim3(1, 12), 32>>>(); // want launch-config
    cudaFuncSetAttribute(stacked<16>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    stacked<16><<<dim3(1, 16), 32>>>();
}

void configured(float *values) {
    cudaLaunchAttribute attributes[2];
    attributes[0].id = cudaLaunchAttributePriority;
    attributes[0].val.priority = 0;
    attributes[1].id = cudaLaunchAttributeClusterDimension;
    attributes[1].val.clusterDim = {4, 1, 1};
    cudaLaunchConfig_t config = {};
    config.blockDim = 256;
    config.attrs = attributes;
    config.numAttrs = 2;
    config.gridDim = 8;
    cudaLaunchKernelEx(&config, plain, values, 2048);
    config.gridDim = 6;
    cudaLaunchKernelEx(&config, plain, values, 1536); // want launch-config
}

// Four clusters of two blocks.
void counted_in_clusters() {
    float *values;
    cudaMalloc(&values, 4 * 128 * sizeof(float));
    fixed<<<4, 1>>>(values);
}
