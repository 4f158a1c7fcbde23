__global__ void paint(cudaSurfaceObject_t image, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h) surf2Dwrite(1.0f, image, x * 4, y);
}
__global__ void paint_within(cudaSurfaceObject_t image) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    surf2Dwrite(1.0f, image, x * 4, y, cudaBoundaryModeZero);
}
void run(cudaSurfaceObject_t image, int w, int h) {
    dim3 grid((w + 31) / 32, (h + 7) / 8), block(32, 8);
    paint<<<grid, block>>>(image, w, h);
    paint_within<<<grid, block>>>(image);
}
