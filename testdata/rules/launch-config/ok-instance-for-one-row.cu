template <bool ManyRows> __global__ void clear(float *a, int pitch) {
    int row = ManyRows ? blockIdx.y : threadIdx.y;
    a[row * pitch + blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
void run(float *a, int pitch, unsigned blocks, unsigned rows) {
    unsigned traits = 0;
    if (blocks > 1) traits |= 1;
    if (rows > 1) traits |= 2;
    dim3 grid(blocks, rows);
    switch (traits) {
    case 0:
    case 1: clear<false><<<grid, 128>>>(a, pitch); break;
    default: clear<true><<<grid, 128>>>(a, pitch);
    }
}
