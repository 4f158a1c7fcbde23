// Rows hold whole groups of 32, which the host takes for granted.
__global__ void unpack(float *out, const float *in, int width) {
    int x = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (x >= width)
        return;
    int at = blockIdx.y * width + x / 32 * 32 + x % 32 / 2;
    out[at] = in[x];
    out[at + 16] = in[x + 1];
}
void run(float *out, const float *in, int width, int rows) {
    unpack<<<dim3((width + 511) / 512, rows), 256>>>(out, in, width);
}
