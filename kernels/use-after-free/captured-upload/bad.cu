// Captures the upload of a table into a graph, and runs the graph.
#include "../../check.h"

#include <vector>

const int ENTRIES = 8;

void upload_squares(int *table, cudaStream_t stream) {
    std::vector<int> squares(ENTRIES);
    for (int i = 0; i < ENTRIES; i++)
        squares[i] = i * i;
    CHECK(cudaMemcpyAsync(table, squares.data(), ENTRIES * sizeof(int), cudaMemcpyHostToDevice,
                          stream));
}

int main() {
    int *table, got[ENTRIES], want[ENTRIES];
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t step;
    CHECK(cudaMalloc(&table, sizeof got));
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    upload_squares(table, stream);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&step, graph, 0));
    CHECK(cudaGraphLaunch(step, stream));
    CHECK(cudaMemcpy(got, table, sizeof got, cudaMemcpyDeviceToHost));

    for (int i = 0; i < ENTRIES; i++)
        want[i] = i * i;
    CHECK(cudaGraphExecDestroy(step));
    CHECK(cudaGraphDestroy(graph));
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaFree(table));
    return compare(got, want, ENTRIES);
}
