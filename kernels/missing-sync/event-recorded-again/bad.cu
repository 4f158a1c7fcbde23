// Two streams each draft a part of a row, and a third paints over all of it.
#include "../../check.h"

const int PART = 32;

__device__ void dawdle(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;) {
    }
}

__global__ void paint(int *cells, int colour, long long delay) {
    dawdle(delay);
    cells[threadIdx.x] = colour;
}

int main() {
    int *row, got[2 * PART], want[2 * PART];
    cudaStream_t streams[3];
    cudaEvent_t drafted;
    for (cudaStream_t &stream : streams)
        CHECK(cudaStreamCreate(&stream));
    CHECK(cudaEventCreate(&drafted));
    CHECK(cudaMalloc(&row, sizeof got));
    for (int part = 0; part < 2; part++) {
        paint<<<1, PART, 0, streams[part]>>>(row + part * PART, 1, part ? 0 : 100000000);
        CHECK(cudaEventRecord(drafted, streams[part]));
    }
    CHECK(cudaStreamWaitEvent(streams[2], drafted));
    paint<<<1, 2 * PART, 0, streams[2]>>>(row, 2, 0);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, row, sizeof got, cudaMemcpyDeviceToHost));

    for (int &cell : want)
        cell = 2;
    CHECK(cudaFree(row));
    CHECK(cudaEventDestroy(drafted));
    for (cudaStream_t stream : streams)
        CHECK(cudaStreamDestroy(stream));
    return compare(got, want, 2 * PART);
}
