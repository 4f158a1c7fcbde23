// A block fetches one of its two tiles with a bulk copy, and reverses it.
#include "../../pipeline.h"

const int WIDTH = 128;

__global__ void reverse(const int *in, int *out) {
    __shared__ alignas(16) int tiles[2][WIDTH];
    __shared__ uint64_t landed;
    if (threadIdx.x == 0) {
        ptx::mbarrier_init(&landed, 1);
        ptx::fence_proxy_async(ptx::space_shared);
        arrive_and_expect(&landed, sizeof tiles[0]);
        fetch(tiles[0], in, sizeof tiles[0], &landed);
    }
    __syncthreads();
    await(&landed, 0);
    out[threadIdx.x] = tiles[0][WIDTH - 1 - threadIdx.x];
}

int main() {
    static int values[WIDTH], got[WIDTH], want[WIDTH];
    for (int i = 0; i < WIDTH; i++)
        values[i] = i + 1;
    for (int i = 0; i < WIDTH; i++)
        want[i] = WIDTH - i;
    int *in, *out;
    CHECK(cudaMalloc(&in, sizeof values));
    CHECK(cudaMalloc(&out, sizeof got));
    CHECK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    reverse<<<1, WIDTH>>>(in, out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return compare(got, want, WIDTH);
}
