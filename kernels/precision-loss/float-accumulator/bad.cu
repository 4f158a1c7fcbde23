// Sums each row of a table of doubles with a template that serves floats too.
#include "../../check.h"

const int ROWS = 32, COLUMNS = 1000;

template <typename T> __global__ void sum_rows(const T *table, T *sums) {
    float sum = 0; // whatever T is
    for (int column = 0; column < COLUMNS; column++)
        sum += table[threadIdx.x * COLUMNS + column];
    sums[threadIdx.x] = sum;
}

int main() {
    static double values[ROWS * COLUMNS];
    double got[ROWS], want[ROWS] = {};
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        values[i] = 1.0 / (i + 3);
        want[i / COLUMNS] += values[i];
    }

    double *table, *sums;
    CHECK(cudaMalloc(&table, sizeof values));
    CHECK(cudaMalloc(&sums, sizeof got));
    CHECK(cudaMemcpy(table, values, sizeof values, cudaMemcpyHostToDevice));
    sum_rows<<<1, ROWS>>>(table, sums);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, sums, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(table));
    CHECK(cudaFree(sums));
    return compare(got, want, ROWS, 1e-13);
}
