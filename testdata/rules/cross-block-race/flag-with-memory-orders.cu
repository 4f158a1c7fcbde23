#include <cuda/atomic>
#include <cuda/semaphore>

template <cuda::memory_order Store, cuda::memory_order Load>
__device__ void signal_or_wait(int *flag) {
    cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
    if (blockIdx.x == 0)
        ready.store(1, Store);
    else
        while (ready.load(Load) == 0) {
        }
}

#define PASS_ON(Store, Load)                                                                       \
    if (blockIdx.x == 0)                                                                           \
        data[0] = data[1];                                                                         \
    signal_or_wait<cuda::memory_order_##Store, cuda::memory_order_##Load>(flag);                   \
    if (blockIdx.x == 1)                                                                           \
        data[2] = data[0];

__global__ void paired(int *flag, int *data) {
    PASS_ON(release, acquire)
}
__global__ void relaxed_store(int *flag, int *data) {
    PASS_ON(relaxed, acquire) // want cross-block-race
}
__global__ void relaxed_load(int *flag, int *data) {
    PASS_ON(release, relaxed) // want cross-block-race
}

__global__ void narrow_count(int *count) {
    cuda::atomic_ref<int, cuda::thread_scope_block>(*count).fetch_add(1); // want cross-block-race
}
__global__ void narrow_builtin(int *count) {
    __nv_atomic_fetch_add(count, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK); // want cross-block-race
}
__global__ void count_for_each_block(int *counts) {
    atomicAdd_block(&counts[blockIdx.x], 1);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> turn(1);
__global__ void with_semaphore(int *sum) {
    turn.acquire();
    *sum += blockIdx.x;
    turn.release();
}

void run(int *flag, int *data) {
    paired<<<2, 1>>>(flag, data);
    relaxed_store<<<2, 1>>>(flag, data);
    relaxed_load<<<2, 1>>>(flag, data);
    narrow_count<<<2, 32>>>(data);
    narrow_builtin<<<2, 32>>>(data);
    count_for_each_block<<<2, 32>>>(data);
    with_semaphore<<<4, 1>>>(data);
}
