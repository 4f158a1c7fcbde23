// A row has 100 columns, so the launch has one block along x.
__global__ void advance(float *rows, int *positions) {
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    int position = 0;
    if (column < 100)
        position = positions[row];
    __syncthreads();
    if (column < 100) {
        rows[row * 100 + column] = position;
        if (column == 0)
            positions[row] = position + 1;
    }
}
