// A dense host array is given the device pitch.
int main() {
    static float host[60][100];
    float *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, sizeof host[0], 60);
    cudaMemcpy2DAsync(image, pitch, host, pitch, sizeof host[0], 60, cudaMemcpyHostToDevice, 0); // want pitch-index
}
