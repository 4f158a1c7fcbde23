// The libraries that have built-in declarations.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_reduce.cuh>
#include <cublas_v2.h>
#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <helper_cuda.h>
#include <mma.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

namespace cg = cooperative_groups;

static_assert(sizeof(float3) == 12 && alignof(float4) == 16 && alignof(char2) == 2, "");
static_assert(sizeof(dim3) == 12 && sizeof(half2) == 4 && alignof(double2) == 16, "");
static_assert(sizeof(cudaMemcpy3DParms) == 160 && sizeof(cudaLaunchConfig_t) == 56, "");
static_assert(sizeof(curandState) == 48 && sizeof(cudaLaunchAttribute) == 72, "");
static_assert(cudaMemcpyDefault == 4 && cudaDevAttrMultiProcessorCount == 16, "");

__global__ void mix(float *out, half *small, __nv_bfloat16 *brain, curandState *state, int *count) {
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> tile = cg::tiled_partition<32>(block);
    float value = __half2float(small[0] * small[1]) + (float)brain[0] + curand_uniform(state);
    value = cg::reduce(tile, tile.shfl_down(value, 1), cg::plus<float>());
    block.sync();
    typedef cub::BlockReduce<float, 64> Reduce;
    __shared__ Reduce::TempStorage storage;
    out[block.thread_rank()] = Reduce(storage).Sum(value);
    cuda::atomic_ref<int, cuda::thread_scope_device>(*count).fetch_add(1, cuda::memory_order_relaxed);
    nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> sum;
    nvcuda::wmma::fill_fragment(sum, 0.0f);
}

int main() {
    cublasHandle_t handle;
    checkCudaErrors(cublasCreate(&handle));
    thrust::host_vector<float> host(64, 1.0f);
    thrust::device_vector<float> device = host;
    device[0] = 2.0f;
    mix<<<1, 64>>>(thrust::raw_pointer_cast(device.data()), 0, 0, 0, 0);
}
