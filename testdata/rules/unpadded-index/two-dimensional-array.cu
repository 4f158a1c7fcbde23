// The rows are those of a declared 2-D array.
__device__ int board[31][31];
__global__ void label() {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row < 31)
        board[row][col] = row; // want unpadded-index
}
void run() { label<<<dim3((31 + 15) / 16, (31 + 15) / 16), dim3(16, 16)>>>(); }
