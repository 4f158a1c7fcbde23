bool is_last_frame(int frame);
__global__ void draw(int *pixels) { pixels[threadIdx.x] = 1; }
void run(int *pixels, int frame) {
    if (is_last_frame(frame))
        cudaFree(pixels);
    draw<<<1, 64>>>(pixels); // miss use-after-free
}
