// Flat copies of one row each.
void upload(const float *host, int width, int height) {
    char *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, width * sizeof(float), height);
    for (int y = 0; y < height; y++)
        cudaMemcpy(image + y * pitch, host + y * width, width * sizeof(float), cudaMemcpyHostToDevice);
}
