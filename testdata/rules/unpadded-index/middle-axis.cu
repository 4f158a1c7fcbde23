// In a volume, the y axis is rounded up and unguarded.
__global__ void label(int *v, int nx, int ny) {
    int x = threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z;
    v[(z * ny + y) * nx + x] = z; // want unpadded-index
}
void run(int *v) { label<<<dim3(1, (30 + 7) / 8, 5), dim3(32, 8)>>>(v, 32, 30); }
