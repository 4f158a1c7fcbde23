// A wavefront reads only earlier diagonals.
__global__ void wave(int *score, int n, int diagonal) {
    int row = blockIdx.x * blockDim.x + threadIdx.x + 1, col = diagonal - row;
    if (row < n && col >= 1 && col < n)
        score[row * n + col] = max(score[(row - 1) * n + col], score[row * n + col - 1]) + 1;
}
void run(int *score, int n) {
    for (int diagonal = 2; diagonal < 2 * n - 1; diagonal++)
        wave<<<(n + 63) / 64, 64>>>(score, n, diagonal);
}
