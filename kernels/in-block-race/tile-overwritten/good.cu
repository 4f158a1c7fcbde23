// The square of a matrix, multiplied tile by tile through shared memory.
#include "../../check.h"

const int TILE = 32, N = 4 * TILE;

__global__ void square(const int *a, int *product) {
    __shared__ int left[TILE][TILE], right[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int col = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    int sum = 0;
    for (int start = 0; start < N; start += TILE) {
        left[y][x] = a[row * N + start + x];
        right[y][x] = a[(start + y) * N + col];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    product[row * N + col] = sum;
}

int main() {
    static int matrix[N * N], got[N * N], want[N * N];
    for (int i = 0; i < N * N; i++)
        matrix[i] = i % 13;
    for (int row = 0; row < N; row++)
        for (int k = 0; k < N; k++)
            for (int col = 0; col < N; col++)
                want[row * N + col] += matrix[row * N + k] * matrix[k * N + col];

    int *a, *product;
    CHECK(cudaMalloc(&a, sizeof matrix));
    CHECK(cudaMalloc(&product, sizeof got));
    CHECK(cudaMemcpy(a, matrix, sizeof matrix, cudaMemcpyHostToDevice));
    square<<<dim3(N / TILE, N / TILE), dim3(TILE, TILE)>>>(a, product);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(got, product, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(a));
    CHECK(cudaFree(product));
    return compare(got, want, N * N);
}
