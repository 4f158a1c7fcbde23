// The caller chooses the whole shape, so an axis that the kernel ignores has one block.
__global__ void paint(unsigned *image, int width) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    image[y * width + x] = x ^ y;
}
void run(dim3 grid, dim3 block, unsigned *image, int width) { paint<<<grid, block>>>(image, width); }
