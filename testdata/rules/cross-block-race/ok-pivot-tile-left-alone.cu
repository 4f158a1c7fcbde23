// Each block updates its own tile from a pivot tile that no block writes.
__global__ void relax(int *d, int n, int pivot) {
    if (blockIdx.x == pivot)
        return;
    int row = pivot * 16 + threadIdx.y, col = blockIdx.x * 16 + threadIdx.x;
    d[row * n + col] = min(d[row * n + col], d[row * n + pivot * 16 + threadIdx.x]);
}
void run(int *d, int tiles) {
    for (int pivot = 0; pivot < tiles; pivot++)
        relax<<<tiles, dim3(16, 16)>>>(d, tiles * 16, pivot);
}
