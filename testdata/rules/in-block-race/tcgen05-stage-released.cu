// flags: -arch=sm_100a
// Only tcgen05.commit arrives after the multiply has read its tile.
#include <cuda/ptx>
namespace ptx = cuda::ptx;

template <bool COMMITS> __device__ void multiply_twice(const int *in, int *tile, uint64_t *done) {
    unsigned at = __cvta_generic_to_shared(done);
    uint64_t descriptor = (__cvta_generic_to_shared(tile) & 0x3ffff) >> 4;
    ptx::mbarrier_init(done, 1);
    for (int k = 0; k < 2; k++) {
        if (COMMITS)
            tile[0] = in[k];
        else
            tile[0] = in[k]; // want in-block-race
        ptx::fence_proxy_async();
        asm volatile("tcgen05.mma.cta_group::1.kind::f16 [%0], %1, %1, %2, 0;" ::"r"(0), "l"(descriptor), "r"(0));
        if (COMMITS)
            asm volatile("tcgen05.commit.cta_group::1.mbarrier::arrive::one.b64 [%0];" ::"r"(at));
        else
            ptx::mbarrier_arrive(done);
        while (!ptx::mbarrier_try_wait_parity(done, k)) {
        }
    }
}
template <bool COMMITS> __global__ void products(const int *in) {
    __shared__ alignas(128) int tile[1024];
    __shared__ uint64_t done;
    multiply_twice<COMMITS>(in, tile, &done);
}
void run(const int *in) {
    products<true><<<1, 1>>>(in);
    products<false><<<1, 1>>>(in);
}
