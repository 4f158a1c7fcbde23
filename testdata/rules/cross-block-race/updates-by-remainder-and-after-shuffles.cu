__global__ void sum_channels(const float *data, float *sums, int channels) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x < 32)
        sums[i % channels] += data[i]; // want cross-block-race
}

// With the quotient beside it, the remainder names a cell of its own.
__global__ void add_transposed(const float *data, float *out, int width, int height) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height)
        out[i % width * height + i / width] += data[i];
}

__global__ void sum_unless_zero(const float *data, float *total) {
    float sum = data[blockIdx.x * 32 + threadIdx.x];
    for (int distance = 16; distance; distance /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    if (threadIdx.x == 0 && sum != 0)
        *total += sum; // want cross-block-race
}

void run(const float *data, float *out, int width, int height) {
    sum_channels<<<64, 32>>>(data, out, width);
    add_transposed<<<(width * height + 255) / 256, 256>>>(data, out, width, height);
    sum_unless_zero<<<64, 32>>>(data, out);
}
