// Red cells read only black ones.
__global__ void relax(float *u, int n, int colour) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1 || (x + y) % 2 != colour)
        return;
    u[y * n + x] = 0.25f * (u[y * n + x - 1] + u[y * n + x + 1] + u[(y - 1) * n + x] + u[(y + 1) * n + x]);
}
void run(float *u) {
    for (int colour = 0; colour < 2; colour++)
        relax<<<dim3(4, 4), dim3(16, 16)>>>(u, 64, colour);
}
