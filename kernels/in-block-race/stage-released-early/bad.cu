// A producer thread streams rows through a ring of two stages, and a warp adds them up.
#include "../../pipeline.h"

const int WIDTH = 32, STAGES = 2, ROWS = 6;

__device__ void release(uint64_t *drained) {
    ptx::fence_proxy_async(ptx::space_shared);
    ptx::mbarrier_arrive(drained);
}

__global__ void add_rows(const int *in, int *out) {
    __shared__ alignas(16) int ring[STAGES][WIDTH];
    __shared__ uint64_t filled[STAGES], drained[STAGES];
    if (threadIdx.x < STAGES) {
        ptx::mbarrier_init(&filled[threadIdx.x], 1);
        ptx::mbarrier_init(&drained[threadIdx.x], WIDTH);
        ptx::fence_proxy_async(ptx::space_shared);
    }
    __syncthreads();
    int sum = 0;
    for (int row = 0; row < ROWS; row++) {
        int stage = row % STAGES, lap = row / STAGES;
        if (threadIdx.x == WIDTH) {
            await(&drained[stage], (lap + 1) % 2);
            arrive_and_expect(&filled[stage], sizeof ring[stage]);
            fetch(ring[stage], in + row * WIDTH, sizeof ring[stage], &filled[stage]);
        } else if (threadIdx.x < WIDTH) {
            await(&filled[stage], lap % 2);
            // The stage is given back before it is read.
            release(&drained[stage]);
            __nanosleep(100000);
            sum += ring[stage][threadIdx.x];
        }
    }
    if (threadIdx.x < WIDTH)
        out[threadIdx.x] = sum;
}

int main() {
    static int values[ROWS * WIDTH], got[WIDTH], want[WIDTH];
    for (int i = 0; i < ROWS * WIDTH; i++)
        values[i] = i + 1;
    for (int i = 0; i < WIDTH; i++)
        want[i] = ROWS * (i + 1) + WIDTH * ROWS * (ROWS - 1) / 2;
    int *in, *out;
    CHECK(cudaMalloc(&in, sizeof values));
    CHECK(cudaMalloc(&out, sizeof got));
    CHECK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    add_rows<<<1, 2 * WIDTH>>>(in, out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return compare(got, want, WIDTH);
}
