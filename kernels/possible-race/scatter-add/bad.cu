// Each edge counts itself at the node that it points to.
#include "../../check.h"

const int EDGES = 4096, NODES = 4096, THREADS = 128;

__global__ void spread(const int *target, int *degree) {
    int node = target[blockIdx.x * blockDim.x + threadIdx.x];
    degree[node]++; // right only if no two edges share a node
}

int main() {
    int edges[EDGES], got[NODES], want[NODES] = {};
    for (int i = 0; i < EDGES; i++) {
        edges[i] = i / 4;
        want[edges[i]]++;
    }

    int *target, *degree;
    CHECK(cudaMalloc(&target, sizeof edges));
    CHECK(cudaMalloc(&degree, sizeof got));
    CHECK(cudaMemcpy(target, edges, sizeof edges, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(degree, 0, sizeof got));
    spread<<<EDGES / THREADS, THREADS>>>(target, degree);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, degree, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(target));
    CHECK(cudaFree(degree));
    return compare(got, want, NODES);
}
