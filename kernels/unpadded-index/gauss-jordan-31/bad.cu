// Gauss-Jordan inversion with one thread for each element. Step k reads one copy of the matrix and
// writes the other, and leaves column k of the inverse in the column that it has cleared.
#include "../../check.h"

const int N = 31, TILE = 16;

__global__ void eliminate(const float *in, float *out, int n, int k) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    // Column 31 of one row is column 0 of the next.
    float scaled = (col == k ? 1 : in[k * n + col]) / in[k * n + k];
    float kept = col == k ? 0 : in[row * n + col];
    out[row * n + col] = row == k ? scaled : kept - in[row * n + k] * scaled;
}

int main() {
    float a[N * N], inverse[N * N], identity[N * N], product[N * N] = {};
    for (int i = 0; i < N * N; i++) {
        identity[i] = i / N == i % N;
        a[i] = N * identity[i] + i % 7 / 7.0f; // the diagonal dominates, so no rows need swapping
    }

    float *in, *out;
    CHECK(cudaMalloc(&in, sizeof a));
    CHECK(cudaMalloc(&out, sizeof a));
    CHECK(cudaMemcpy(in, a, sizeof a, cudaMemcpyHostToDevice));
    dim3 block(TILE, TILE), grid((N + TILE - 1) / TILE, (N + TILE - 1) / TILE);
    for (int k = 0; k < N; k++) {
        eliminate<<<grid, block>>>(in, out, N, k);
        CHECK(cudaGetLastError());
        CHECK(cudaMemcpy(in, out, sizeof a, cudaMemcpyDeviceToDevice));
    }
    CHECK(cudaMemcpy(inverse, out, sizeof a, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));

    for (int row = 0; row < N; row++)
        for (int k = 0; k < N; k++)
            for (int col = 0; col < N; col++)
                product[row * N + col] += a[row * N + k] * inverse[k * N + col];
    return compare(product, identity, N * N, 1e-4);
}
