// The host allows only small widths, and most are no multiple of the block.
__global__ void label(int *a, int w) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    a[blockIdx.y * w + x] = blockIdx.y; // want unpadded-index
}
void run(int *a, int w) {
    if (w < 2 || w > 11)
        return;
    label<<<dim3((w - 1) / 4 + 1, 3), 4>>>(a, w);
}
