// flags: -arch=sm_80
#include <cooperative_groups.h>
#include <cuda/pipeline>

template <bool WAITS> __device__ int sum_rows(const int *in, int (*ring)[32]) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    auto pipe = cuda::make_pipeline(cooperative_groups::this_thread_block(), &state, size_t(32));
    int sum = 0, lane = threadIdx.x % 32;
    for (int row = 0; row < 6; row++) {
        if (threadIdx.x < 32) {
            if (WAITS)
                pipe.producer_acquire();
            cuda::memcpy_async(&ring[row % 2][lane], in + row * 32 + lane, sizeof(int), pipe); // want in-block-race
            pipe.producer_commit();
        } else {
            pipe.consumer_wait();
            sum += ring[row % 2][31 - lane];
            pipe.consumer_release();
        }
    }
    return sum;
}

__global__ void never_acquires(const int *in, int *out) {
    __shared__ int ring[2][32];
    out[threadIdx.x] = sum_rows<false>(in, ring);
}
void run(const int *in, int *out) { never_acquires<<<1, 64>>>(in, out); }
