// Three channels to a pixel, and no guard on x.
__global__ void tint(unsigned char *rgb, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (y >= h)
        return;
    for (int c = 0; c < 3; c++)
        rgb[3 * (y * w + x) + c] /= 2; // want unpadded-index
}
void run(unsigned char *rgb, int w, int h) { tint<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(rgb, w, h); }
