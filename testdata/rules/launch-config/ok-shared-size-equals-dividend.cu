// (6 + 1) / 2 rounds up; that the tile has 7 elements, one of them spare, is chance.
__global__ void label(int *v, int h) {
    __shared__ int tile[7];
    int t = threadIdx.y * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    tile[t] = y;
    __syncthreads();
    if (y < h)
        v[y * 3 + threadIdx.x] = tile[5 - t];
}
void run(int *v) {
    int h = 6;
    label<<<dim3(1, (h + 1) / 2), dim3(3, 2)>>>(v, h);
}
