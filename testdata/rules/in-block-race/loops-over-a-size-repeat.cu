// Neither race shows in a loop's first iteration.
__global__ void rotate(float *data, int steps) {
    __shared__ float buffers[2][256];
    int t = threadIdx.x, current = 0;
    buffers[0][t] = data[blockIdx.x * 256 + t];
    __syncthreads();
    for (int step = 0; step < steps; step++) {
        buffers[1 - current][t] = buffers[current][(t + 1) % 256]; // want in-block-race
        current = 1 - current;
    }
    data[blockIdx.x * 256 + t] = buffers[current][t];
}

__global__ void fill_and_sum(float *rows, float *sums, int width) {
    float *row = rows + (size_t)blockIdx.x * width;
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        row[i] = i; // want in-block-race
    if (threadIdx.x == 0) {
        float sum = 0;
        for (int i = 0; i < width; i++)
            sum += row[i];
        sums[blockIdx.x] = sum;
    }
}

void run(float *data, float *sums, int count, int size) {
    rotate<<<count, 256>>>(data, size);
    fill_and_sum<<<count, 256>>>(data, sums, size);
}
