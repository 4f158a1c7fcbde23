// Counts keys into bins, in a step that is captured into a graph and run twice.
#include "../../check.h"

const int BINS = 64, KEYS = 256;

__global__ void clear(int *bins) {
    bins[threadIdx.x] = 0;
}

__global__ void tally(int *bins) {
    atomicAdd(&bins[threadIdx.x % BINS], 1);
}

void histogram(int *bins, cudaStream_t stream) {
    clear<<<1, BINS, 0, stream>>>(bins);
    tally<<<1, KEYS, 0, stream>>>(bins);
    CHECK(cudaGetLastError());
}

int main() {
    int *bins, got[BINS], want[BINS];
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t step;
    CHECK(cudaMalloc(&bins, sizeof got));
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    histogram(bins, stream);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&step, graph, 0));
    CHECK(cudaDeviceSynchronize());
    for (int run = 0; run < 2; run++)
        CHECK(cudaGraphLaunch(step, stream));
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaMemcpy(got, bins, sizeof got, cudaMemcpyDeviceToHost));

    for (int &count : want)
        count = KEYS / BINS;
    CHECK(cudaGraphExecDestroy(step));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaFree(bins));
    return compare(got, want, BINS);
}
