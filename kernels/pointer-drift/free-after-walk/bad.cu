// Computes square numbers one batch at a time.
#include "../../check.h"

const int BATCHES = 4, BATCH = 100, N = BATCHES * BATCH;

__global__ void squares_from(int first, int *batch) {
    int value = first + threadIdx.x;
    batch[threadIdx.x] = value * value;
}

int main() {
    int got[N], want[N];
    for (int i = 0; i < N; i++)
        want[i] = i * i;

    int *squares;
    CHECK(cudaMalloc(&squares, sizeof got));
    int *cursor = squares;
    for (int first = 0; first < N; first += BATCH) {
        squares_from<<<1, BATCH>>>(first, cursor);
        CHECK(cudaGetLastError());
        cursor += BATCH;
    }
    CHECK(cudaMemcpy(got, squares, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(cursor)); // no longer what cudaMalloc returned
    return compare(got, want, N);
}
