// Fills a multiplication table in pitched memory and reads it back.
#include "../../check.h"

const int COLUMNS = 50, ROWS = 40;

__global__ void multiply(int *table, size_t pitch) {
    int *row = (int *)((char *)table + blockIdx.x * pitch);
    row[threadIdx.x] = (blockIdx.x + 1) * (threadIdx.x + 1);
}

int main() {
    int got[ROWS * COLUMNS], want[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++)
        want[i] = (i / COLUMNS + 1) * (i % COLUMNS + 1);

    int *table;
    size_t pitch, row_bytes = COLUMNS * sizeof(int);
    CHECK(cudaMallocPitch(&table, &pitch, row_bytes, ROWS));
    multiply<<<ROWS, COLUMNS>>>(table, pitch);
    CHECK(cudaGetLastError());
    // The padding after each row comes along, and the last rows stay behind.
    CHECK(cudaMemcpy(got, table, ROWS * row_bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(table));
    return compare(got, want, ROWS * COLUMNS);
}
