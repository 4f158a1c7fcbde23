// Each block transposes a tile in shared memory, and stores it with a bulk copy.
#include "../../pipeline.h"

const int BLOCKS = 2048, SIDE = 32, TILE = SIDE * SIDE;

__global__ void transpose(const int *in, int *out) {
    __shared__ alignas(128) int tile[SIDE][SIDE];
    tile[threadIdx.x][threadIdx.y] = in[blockIdx.x * TILE + threadIdx.y * SIDE + threadIdx.x];
    // The barrier orders the stores for threads, and not for the copy engine.
    __syncthreads();
    if (threadIdx.x == 0 && threadIdx.y == 0) {
        ptx::cp_async_bulk(ptx::space_global, ptx::space_shared, out + blockIdx.x * TILE, tile,
                           sizeof tile);
        ptx::cp_async_bulk_commit_group();
        ptx::cp_async_bulk_wait_group(ptx::n32_t<0>());
    }
}

int main() {
    static int values[BLOCKS * TILE], got[BLOCKS * TILE], want[BLOCKS * TILE];
    for (int i = 0; i < BLOCKS * TILE; i++)
        values[i] = i + 1;
    for (int i = 0; i < BLOCKS * TILE; i++)
        want[i] = i / TILE * TILE + i % SIDE * SIDE + i / SIDE % SIDE + 1;
    int *in, *out;
    CHECK(cudaMalloc(&in, sizeof values));
    CHECK(cudaMalloc(&out, sizeof got));
    CHECK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(out, 0, sizeof got));
    transpose<<<BLOCKS, dim3(SIDE, SIDE)>>>(in, out);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return compare(got, want, BLOCKS * TILE);
}
