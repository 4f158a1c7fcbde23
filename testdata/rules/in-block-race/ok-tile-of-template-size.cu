// With no instance, neither the tile's rows nor its elements have a size.
template <typename T, int SIDE> __global__ void transpose(const T *in, T *out, int n) {
    __shared__ T tile[SIDE][SIDE + 1];
    __shared__ T fixed[32][33];
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = in[y * n + x];
    fixed[threadIdx.y][threadIdx.x] = in[y * n + x];
    __syncthreads();
    out[y * n + x] = tile[threadIdx.x][threadIdx.y] + fixed[threadIdx.x][threadIdx.y];
}
