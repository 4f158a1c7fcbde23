// For the one mode that gets here, the host's test of the corner rules the launch out.
__global__ void stamp(float *image, int corner) { image[corner + (int)threadIdx.x] = 1; }
int poll_mode();
void run() {
    float *image;
    cudaMalloc(&image, 64 * sizeof(float));
    int mode = poll_mode();
    int centre = mode * mode / 2;
    if (mode == 1 && centre > 3)
        stamp<<<1, 8>>>(image, centre - 4);
}
