// The early return needs both axes to be outside.
__global__ void bump(float *a, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w && y >= h)
        return;
    a[y * w + x] += 1; // want unpadded-index
}
static int tiles(int n) { return n % 16 ? n / 16 + 1 : n / 16; }
void run(float *a, int w) { bump<<<dim3(tiles(w), 4), dim3(16, 16)>>>(a, w, 64); }
