// Elimination writes neither the pivot row nor the pivot column.
__global__ void eliminate(float *a, int n, int k) {
    int row = blockIdx.x, col = threadIdx.x;
    if (row != k && col != k)
        a[row * n + col] -= a[row * n + k] * a[k * n + col];
}
void run(float *a) {
    for (int k = 0; k < 48; k++)
        eliminate<<<48, 48>>>(a, 48, k);
}
