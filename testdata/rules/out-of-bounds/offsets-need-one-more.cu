// The last scan entry is written one past an n-entry table.
__global__ void ends(const int *counts, int *offsets, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == n - 1)
        offsets[n] = counts[i]; // want out-of-bounds
}
void run(const int *counts, int n) {
    int *offsets;
    cudaMalloc(&offsets, sizeof(int) * n);
    ends<<<(n + 255) / 256, 256>>>(counts, offsets, n);
}
