#include <stdio.h>
__global__ void zero(float *a) { a[blockIdx.x * blockDim.x + threadIdx.x] = 0; } // want out-of-bounds
__global__ void reverse(float *a, int n) {
    extern __shared__ float row[];
    row[threadIdx.x] = a[threadIdx.x]; // want out-of-bounds
    __syncthreads();
    a[threadIdx.x] = row[n - 1 - threadIdx.x];
}
int width_of(FILE *file);
void load(FILE *file, float *b) {
    int n, width = width_of(file);
    if (fread(&n, sizeof n, 1, file) != 1) return;
    float *a;
    cudaMalloc(&a, n * sizeof(float));
    zero<<<(n + 255) / 256, 256>>>(a);
    reverse<<<1, width, width>>>(b, width);
}
