// 2-D copies of a window and of one column.
void read_parts(float *window, float *column) {
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 100 * sizeof(float), 60);
    cudaMemset2D(image, pitch, 0, 100 * sizeof(float), 60);
    char *corner = (char *)image + 10 * pitch + 5 * sizeof(float);
    cudaMemcpy2D(window, 25 * sizeof(float), corner, pitch, 25 * sizeof(float), 20, cudaMemcpyDeviceToHost);
    cudaMemcpy2D(column, sizeof(float), image, pitch, sizeof(float), 60, cudaMemcpyDeviceToHost);
}
