__global__ void halve(const unsigned short *in, size_t pitch, unsigned short *out) {
    int x = threadIdx.x, y = blockIdx.y;
    const unsigned short *upper = (const unsigned short *)((const char *)in + 2 * y * pitch);
    const unsigned short *lower = (const unsigned short *)((const char *)in + (2 * y + 1) * pitch);
    out[y * 32 + x] = (upper[2 * x] + lower[2 * x]) / 2;
}
dim3 grid_for_image();
void run(unsigned short *out) {
    unsigned short *in;
    size_t pitch;
    cudaMallocPitch(&in, &pitch, 128, 64);
    cudaMemset2D(in, pitch, 0, 128, 64);
    halve<<<grid_for_image(), 32>>>(in, pitch, out);
}
