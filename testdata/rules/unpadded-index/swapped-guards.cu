// Each axis is guarded by the other's extent.
__global__ void bump(float *a, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < h && y < w)
        a[y * w + x] += 1; // want unpadded-index
}
void run(float *a) { bump<<<dim3((20 + 15) / 16, (48 + 15) / 16), dim3(16, 16)>>>(a, 20, 48); }
