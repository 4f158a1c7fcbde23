// flags: --enable=unchecked-size
__global__ void clear(float *image, int width, int height, size_t channels) {
    size_t x = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    int y = blockIdx.y;
    size_t pixel = y * width + x; // want unchecked-size
    if (x < width && y < height)
        image[pixel * channels] = 0;
}
