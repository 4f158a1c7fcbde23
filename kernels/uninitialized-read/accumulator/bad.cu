// Sums the columns of a matrix, one row for each launch.
#include "../../check.h"

const int ROWS = 3, COLUMNS = 32;

__global__ void add_row(const int *row, int *sums) {
    sums[threadIdx.x] += row[threadIdx.x];
}

int main() {
    int input[ROWS * COLUMNS], got[COLUMNS], want[COLUMNS] = {};
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        input[i] = i;
        want[i % COLUMNS] += i;
    }

    int *matrix, *sums;
    CHECK(cudaMalloc(&matrix, sizeof input));
    CHECK(cudaMemcpy(matrix, input, sizeof input, cudaMemcpyHostToDevice));
    CHECK(cudaMalloc(&sums, sizeof got)); // holds whatever was there before
    for (int row = 0; row < ROWS; row++) {
        add_row<<<1, COLUMNS>>>(matrix + row * COLUMNS, sums);
        CHECK(cudaGetLastError());
    }
    CHECK(cudaMemcpy(got, sums, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(matrix));
    CHECK(cudaFree(sums));
    return compare(got, want, COLUMNS);
}
