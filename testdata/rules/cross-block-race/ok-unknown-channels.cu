// A channel stride of one shows that the unknown grid has a single channel.
dim3 grid_for(int rows);
__global__ void scale(float *out, int channel_stride) {
    out[blockIdx.y * channel_stride + blockIdx.x * blockDim.x + threadIdx.x] += 1;
}
void run(float *out, int rows) { scale<<<grid_for(rows), 64>>>(out, 1); }
