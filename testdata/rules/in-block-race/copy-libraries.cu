// flags: -arch=sm_80
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>
namespace cg = cooperative_groups;

template <bool Waits> __device__ float with_pipeline(float *tile, const float *in) {
    auto pipe = cuda::make_pipeline();
    pipe.producer_acquire();
    cuda::memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], cuda::aligned_size_t<4>(4), pipe); // want in-block-race
    pipe.producer_commit();
    if (Waits)
        pipe.consumer_wait();
    __syncthreads();
    return tile[63 - threadIdx.x];
}
__global__ void unwaited(const float *in, float *out) {
    __shared__ float tile[64];
    out[threadIdx.x] = with_pipeline<false>(tile, in);
}

__global__ void waited(const float *in, float *out) {
    __shared__ float tile[64];
    auto pipe = cuda::make_pipeline();
    pipe.producer_acquire();
    cuda::memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], cuda::aligned_size_t<4>(4), pipe);
    pipe.producer_commit();
    cuda::pipeline_consumer_wait_prior<0>(pipe);
    __syncthreads();
    out[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void by_group(const float *in, float *out, int n) {
    __shared__ float first[64], second[64];
    auto block = cg::this_thread_block();
    cg::memcpy_async(block, first, in, sizeof(float) * n);
    cg::memcpy_async(block, second, in + 64, sizeof second); // want in-block-race
    cg::wait_prior<1>(block);
    out[threadIdx.x] = first[threadIdx.x % n] + second[threadIdx.x];
}

__global__ void on_barrier(const float *in, float *out) {
    __shared__ float early[64], late[64];
    __shared__ cuda::barrier<cuda::thread_scope_block> arrived;
    auto block = cg::this_thread_block();
    if (threadIdx.x == 0)
        init(&arrived, 64);
    block.sync();
    cuda::memcpy_async(block, early, in, sizeof early, arrived);
    arrived.arrive_and_wait();
    cuda::memcpy_async(block, late, in + 64, sizeof late, arrived); // want in-block-race
    out[threadIdx.x] = early[63 - threadIdx.x] + late[63 - threadIdx.x];
}

__global__ void shared_pipeline(const float *in, float *out, int tiles) {
    __shared__ float stage[2][64];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    auto block = cg::this_thread_block();
    auto pipe = cuda::make_pipeline(block, &state);
    for (int k = 0; k < tiles; k++) {
        pipe.producer_acquire();
        cuda::memcpy_async(block, stage[k % 2], in + k * 64, sizeof stage[0], pipe);
        pipe.producer_commit();
        pipe.consumer_wait();
        out[k * 64 + threadIdx.x] = stage[k % 2][63 - threadIdx.x];
        pipe.consumer_release();
    }
}

// A length that is not known is presumed to keep the threads' parts apart.
__global__ void unknown_length(const float *in, float *out, int bytes) {
    __shared__ float tile[64];
    auto pipe = cuda::make_pipeline();
    cuda::memcpy_async(&tile[threadIdx.x], &in[2 * threadIdx.x], bytes, pipe);
    pipe.producer_commit();
    pipe.consumer_wait();
    out[threadIdx.x] = tile[threadIdx.x];
}

void run(const float *in, float *out, int n) {
    unwaited<<<1, 64>>>(in, out);
    waited<<<1, 64>>>(in, out);
    unknown_length<<<1, 64>>>(in, out, n);
    by_group<<<1, 64>>>(in, out, n);
    on_barrier<<<1, 64>>>(in, out);
    shared_pipeline<<<1, 64>>>(in, out, n);
}
