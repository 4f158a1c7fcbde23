__global__ void clear(float *cells, int3 n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < n.x && y < n.y && z < n.z) cells[(z * n.y + y) * n.x + x] = 0;
}

void run(float *cells, int3 n) {
    dim3 block(8, 8, 8), grid(n.x / 8 + 1, n.y / 8 + 1, n.z / 8 + 1);
    clear<<<grid, block>>>(cells, n);
}
