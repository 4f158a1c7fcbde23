// flags: -arch=sm_90
// The producer polls two things in turn, so what it does next is decided only as the schedule runs.
// The consumers wait for one row more than it sends, long after the iterations that are unrolled.
#include <cuda/ptx>
namespace ptx = cuda::ptx;

template <int EXTRA> __global__ void stream(const int *in, int *out) {
    __shared__ int ring[2][32];
    __shared__ uint64_t full[2], empty[2];
    if (threadIdx.x < 2) {
        ptx::mbarrier_init(&full[threadIdx.x], 32);
        ptx::mbarrier_init(&empty[threadIdx.x], 32);
    }
    __syncthreads();
    int sum = 0;
    if (threadIdx.x >= 32) {
        for (int sent = 0, freed = 0; freed < 200;) {
            if (sent < 200 && sent < freed + 2) {
                ring[sent % 2][threadIdx.x - 32] = in[sent];
                ptx::mbarrier_arrive(&full[sent++ % 2]);
            }
            if (ptx::mbarrier_test_wait_parity(&empty[freed % 2], freed / 2 % 2))
                freed++;
        }
        return;
    }
    for (int row = 0; row < 200; row++) {
        while (!ptx::mbarrier_try_wait_parity(&full[row % 2], row / 2 % 2)) {
        }
        sum += ring[row % 2][31 - threadIdx.x];
        ptx::mbarrier_arrive(&empty[row % 2]);
    }
    while (EXTRA && !ptx::mbarrier_try_wait_parity(&full[0], 0)) { // want deadlock
    }
    out[threadIdx.x] = sum;
}
void run(const int *in, int *out) {
    stream<0><<<1, 64>>>(in, out);
    stream<1><<<1, 64>>>(in, out);
}
