// 1,080 rows are no multiple of 16.
__global__ void fill(int *v, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h)
        v[y * w + x] = 0;
}
void run(int *v) {
    int w = 1920, h = 1080;
    dim3 block(16, 16), grid(w / block.x, h / block.y);
    fill<<<grid, block>>>(v, w, h); // want launch-config
}
