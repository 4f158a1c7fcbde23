// flags: -arch=sm_90a
// The barrier that hands the tile back is set up for the whole block of 160, but only the 128
// consumers arrive on it. Its first phase never ends, so the producer warp waits for ever at step
// 1.
#include <cstdint>
#include <cuda/barrier>
#pragma nv_diag_suppress static_var_with_dynamic_init
using Gate = cuda::barrier<cuda::thread_scope_block>;
constexpr int BLOCKS = 264, WIDTH = 128, STEPS = 8;

__device__ void await(Gate &gate, bool parity) {
    long long deadline = clock64() + 1000000000;
    while (!gate.try_wait_parity_for(parity, cuda::std::chrono::microseconds(20))) // want deadlock
        if (clock64() > deadline) __trap();
}

__global__ void mirrored_sums(const int *in, int *out) {
    __shared__ int tile[WIDTH];
    __shared__ Gate filled, drained;
    if (threadIdx.x == 0) {
        init(&filled, 32);
        init(&drained, blockDim.x);
    }
    __syncthreads();
    if (threadIdx.x < 32) {
        for (int step = 0; step < STEPS; step++) {
            if (step > 0) await(drained, (step - 1) & 1);
            for (int i = threadIdx.x; i < WIDTH; i += 32) tile[i] = in[(blockIdx.x * STEPS + step) * WIDTH + i];
            (void)filled.arrive();
        }
    } else {
        int t = threadIdx.x - 32, sum = 0;
        for (int step = 0; step < STEPS; step++) {
            await(filled, step & 1);
            sum += tile[WIDTH - 1 - t] * (step + 1);
            (void)drained.arrive();
        }
        out[blockIdx.x * WIDTH + t] = sum;
    }
}

void run(const int *in, int *out) { mirrored_sums<<<BLOCKS, 32 + WIDTH>>>(in, out); }
