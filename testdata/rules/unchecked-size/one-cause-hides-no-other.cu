// flags: --enable=unchecked-size
__global__ void clear(float *image, int width, int count) {
    for (int x = threadIdx.x; x < width; x += blockDim.x)
        image[blockIdx.y * width + x] = count; // want unchecked-size
}

void clear_all(float *image, int width, int height, size_t items) {
    int count = items; // want unchecked-size
    cudaMemset(image, 0, (width + 2) * height * sizeof(float)); // want unchecked-size
    clear<<<dim3(1, height), 256>>>(image, width, count); // want unchecked-size
}
