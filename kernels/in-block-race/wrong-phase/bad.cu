// One warp fills a tile twice, and another adds up the two fillings.
#include "../../pipeline.h"

const int WIDTH = 32;

__global__ void add_rows(const int *in, int *out) {
    __shared__ int tile[WIDTH];
    __shared__ uint64_t filled;
    if (threadIdx.x == 0)
        ptx::mbarrier_init(&filled, WIDTH);
    __syncthreads();
    int sum = 0;
    for (int row = 0; row < 2; row++) {
        if (threadIdx.x >= WIDTH) {
            __nanosleep(100000);
            tile[threadIdx.x - WIDTH] = in[row * WIDTH + threadIdx.x - WIDTH];
            ptx::mbarrier_arrive(&filled);
        } else {
            // The parity never flips.
            await(&filled, 0);
            sum += tile[threadIdx.x];
        }
        __syncthreads();
    }
    if (threadIdx.x < WIDTH)
        out[threadIdx.x] = sum;
}

int main() {
    static int values[2 * WIDTH], got[WIDTH], want[WIDTH];
    for (int i = 0; i < 2 * WIDTH; i++)
        values[i] = i + 1;
    for (int i = 0; i < WIDTH; i++)
        want[i] = 2 * (i + 1) + WIDTH;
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
