// Gauss-Jordan inversion: row operations turn [A | I] into [I | inverse of A].
// There is one block for each row, and one thread for each column.
#include "../../check.h"

const int N = 384, WIDTH = 2 * N;

__global__ void eliminate(float *m, int k, float pivot) {
    int row = blockIdx.x, col = threadIdx.x;
    float factor = m[row * WIDTH + k];
    __syncthreads(); // orders the threads of this block, and no others
    if (row == k)
        m[k * WIDTH + col] /= pivot;
    else // a block that runs after block k divides by the pivot twice
        m[row * WIDTH + col] -= factor * m[k * WIDTH + col] / pivot;
}

// The diagonal dominates, so no rows need swapping.
static float entry(int row, int col) {
    return row == col ? N : (row * 3 + col * 5) % 7 / 7.0f;
}

int main() {
    static float augmented[N * WIDTH], product[N * N], identity[N * N];
    for (int row = 0; row < N; row++)
        for (int col = 0; col < N; col++) {
            augmented[row * WIDTH + col] = entry(row, col);
            augmented[row * WIDTH + N + col] = identity[row * N + col] = row == col;
        }

    float *m;
    CHECK(cudaMalloc(&m, sizeof augmented));
    CHECK(cudaMemcpy(m, augmented, sizeof augmented, cudaMemcpyHostToDevice));
    for (int k = 0; k < N; k++) {
        float pivot;
        CHECK(cudaMemcpy(&pivot, m + k * WIDTH + k, sizeof pivot, cudaMemcpyDeviceToHost));
        eliminate<<<N, WIDTH>>>(m, k, pivot);
        CHECK(cudaGetLastError());
    }
    CHECK(cudaMemcpy(augmented, m, sizeof augmented, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(m));

    for (int row = 0; row < N; row++)
        for (int k = 0; k < N; k++)
            for (int col = 0; col < N; col++)
                product[row * N + col] += entry(row, k) * augmented[k * WIDTH + N + col];
    return compare(product, identity, N * N, 1e-4);
}
