// The width of a 2-D copy is in elements.
float *upload(const float *host, int width, int height, size_t *pitch) {
    float *image;
    cudaMallocPitch(&image, pitch, width * sizeof(float), height);
    cudaMemcpy2D(image, *pitch, host, width * sizeof(float), width, height, cudaMemcpyHostToDevice); // want pitch-index
    return image;
}
