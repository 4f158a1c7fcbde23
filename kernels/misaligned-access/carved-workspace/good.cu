// Turns counts into weights, both kept in one workspace.
#include "../../check.h"

const int N = 33;

__global__ void weigh(const int *counts, double *weights) {
    weights[threadIdx.x] = 1.0 / counts[threadIdx.x];
}

int main() {
    int numbers[N];
    double got[N], want[N];
    for (int i = 0; i < N; i++) {
        numbers[i] = i + 1;
        want[i] = 1.0 / numbers[i];
    }

    char *workspace;
    CHECK(cudaMalloc(&workspace, sizeof numbers + sizeof got));
    double *weights = (double *)workspace;
    int *counts = (int *)(workspace + sizeof got);
    CHECK(cudaMemcpy(counts, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    weigh<<<1, N>>>(counts, weights);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, weights, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(workspace));
    return compare(got, want, N);
}
