// Numbers the rows of a table whose height comes from a line of input.
#include "../../check.h"

__global__ void number(int *rows) {
    int row = blockIdx.x + blockIdx.y;
    rows[row] = row;
}

int main() {
    int height;
    if (sscanf("height = 70000", "height = %d", &height) != 1 || height < 1)
        return 3;

    int *rows, last, want = height - 1;
    CHECK(cudaMalloc(&rows, height * sizeof(int)));
    number<<<height, 1>>>(rows);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&last, rows + height - 1, sizeof last, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(rows));
    return compare(&last, &want, 1);
}
