// Both axes are rounded up, but the table has an entry for each tile, and no thread is spare to it.
__global__ void shade(const int *tiles, int *image, int width, int height) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    int colour = tiles[blockIdx.y * ((width + 15) / 16) + blockIdx.x];
    if (x < width && y < height)
        image[y * width + x] = colour;
}

void render(const int *tiles, int *image, int width, int height) {
    shade<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(tiles, image, width, height);
}
