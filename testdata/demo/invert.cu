// One step of Gauss-Jordan elimination on a 31 x 31 matrix. `make demo` lints this file, which has
// a fault that a 32 x 32 matrix would hide.
#include <cstdio>

__global__ void eliminate(float *a, const float *pivot, const float *factor, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n)
        return;
    a[row * n + col] -= factor[row] * pivot[col];
}

int main() {
    const int n = 31;
    float *a, *pivot, *factor;
    cudaMallocManaged(&a, 32 * 32 * sizeof(float));
    cudaMallocManaged(&pivot, 32 * sizeof(float));
    cudaMallocManaged(&factor, 32 * sizeof(float));
    for (int i = 0; i < 32 * 32; i++)
        a[i] = 1.0f;
    for (int i = 0; i < 32; i++)
        pivot[i] = factor[i] = 0.5f;

    dim3 block(16, 16);
    dim3 grid((n + 15) / 16, (n + 15) / 16);
    eliminate<<<grid, block>>>(a, pivot, factor, n);
    if (cudaDeviceSynchronize() != cudaSuccess)
        return 1;
    printf("%g\n", a[n]);
    return 0;
}
