// An unseen caller gives each item a whole warp, along x or along y.
__global__ void by_index(const float *in, float *out, int threads) {
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= threads)
        return;
    float sum = in[index];
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, offset);
    if (index % 32 == 0)
        out[index / 32] = sum;
}
__global__ void by_row(const float *in, float *out, int rows) {
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row < rows) {
        float sum = in[row * blockDim.x + threadIdx.x];
        for (int offset = 16; offset > 0; offset /= 2)
            sum += __shfl_down_sync(0xffffffff, sum, offset);
        if (threadIdx.x == 0)
            out[row] = sum;
    }
}
