// A thread walks down its column by adding the pitch.
__global__ void number(char *image, size_t pitch, int height) {
    char *cell = image + threadIdx.x * sizeof(int);
    for (int y = 0; y < height; y++, cell += pitch)
        *(int *)cell = y;
}
void run(int height) {
    char *image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 100 * sizeof(int), height);
    number<<<1, 100>>>(image, pitch, height);
}
