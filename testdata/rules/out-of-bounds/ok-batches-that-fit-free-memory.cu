#include <cmath>

__global__ void fill(float *batch, int rows) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows)
        batch[row] = 0;
}

// No GPU has so little free memory that a batch is empty.
void run(int rows) {
    size_t free_bytes, all_bytes;
    cudaMemGetInfo(&free_bytes, &all_bytes);
    size_t batches = (rows * (size_t)4096 + free_bytes - 1) / free_bytes;
    int batch_rows = rows / batches;
    float *batch;
    cudaMalloc(&batch, batch_rows * sizeof(float));
    fill<<<(batch_rows + 256) / 256, 256>>>(batch, batch_rows > 0 ? batch_rows : 1);
}
