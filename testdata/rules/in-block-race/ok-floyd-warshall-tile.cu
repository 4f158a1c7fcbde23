// The pivot's row and column never improve, so nothing that others read is written.
__global__ void close_tile(int *distances) {
    __shared__ int tile[16][16];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = distances[y * 16 + x];
    __syncthreads();
    for (int k = 0; k < 16; k++) {
        if (tile[y][k] + tile[k][x] < tile[y][x])
            tile[y][x] = tile[y][k] + tile[k][x];
        __syncthreads();
    }
    distances[y * 16 + x] = tile[y][x];
}
void run(int *distances) { close_tile<<<1, dim3(16, 16)>>>(distances); }
