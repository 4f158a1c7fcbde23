// (6 + 1) / 2 rounds up; that the tile also has 7 elements is chance.
__global__ void label(int *v, int h) {
    __shared__ int tile[7];
    int t = threadIdx.y * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    for (int k = t; k < 7; k += 6)
        tile[k] = k;
    __syncthreads();
    if (y < h)
        v[y * 3 + threadIdx.x] = tile[t];
}
void run(int *v) {
    int h = 6;
    label<<<dim3(1, (h + 1) / 2), dim3(3, 2)>>>(v, h);
}
