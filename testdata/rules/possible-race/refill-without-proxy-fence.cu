// flags: -arch=sm_90 --enable=possible-race
// A barrier puts the reads before the next copy, but only in the generic proxy.
#include <cuda/ptx>
namespace ptx = cuda::ptx;

__global__ void add_rows(const int *in, int *out) {
    __shared__ alignas(16) int tile[64];
    __shared__ uint64_t landed;
    if (threadIdx.x == 0)
        ptx::mbarrier_init(&landed, 1);
    int sum = 0;
    for (int row = 0; row < 4; row++) {
        __syncthreads();
        if (threadIdx.x == 0) {
            ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &landed, 256);
            ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, tile, in + row * 64, 256, &landed); // want possible-race
        }
        while (!ptx::mbarrier_try_wait_parity(&landed, row % 2)) {
        }
        sum += tile[threadIdx.x];
    }
    out[threadIdx.x] = sum;
}
void run(const int *in, int *out) { add_rows<<<1, 64>>>(in, out); }
