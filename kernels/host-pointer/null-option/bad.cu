// Numbers some cells, and adds a bias if there is one.
#include "../../check.h"

const int CELLS = 32;
const bool HAS_BIAS = false;

__global__ void number(int *cells, const int *bias) {
    cells[threadIdx.x] = threadIdx.x + bias[threadIdx.x];
}

int main() {
    int *cells, *bias = nullptr, got[CELLS], want[CELLS];
    CHECK(cudaMalloc(&cells, sizeof got));
    if (HAS_BIAS) {
        CHECK(cudaMalloc(&bias, sizeof got));
        CHECK(cudaMemset(bias, 0, sizeof got));
    }
    number<<<1, CELLS>>>(cells, bias);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, cells, sizeof got, cudaMemcpyDeviceToHost));

    for (int i = 0; i < CELLS; i++)
        want[i] = i;
    CHECK(cudaFree(bias));
    CHECK(cudaFree(cells));
    return compare(got, want, CELLS);
}
