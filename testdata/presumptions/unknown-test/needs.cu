bool is_last_frame(int frame);
__global__ void draw(int *pixels) { pixels[threadIdx.x] = 1; }
void run(int *pixels, int frame) {
    bool is_last = is_last_frame(frame), goes_on = !is_last_frame(frame);
    if (is_last)
        cudaFree(pixels);
    if (goes_on)
        draw<<<1, 64>>>(pixels);
}
