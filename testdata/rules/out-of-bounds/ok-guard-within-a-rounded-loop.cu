// The loop counts whole groups of 64 and rounds those up, but the test keeps to the row.
__global__ void sum_rows(const short *data, float *sums, int width) {
    const float4 *row = (const float4 *)data + blockIdx.y * width / 8;
    int passes = ((width / 64 + 7) / 8 + 1) / 2;
    float4 items[1];
    float sum = 0;
    for (int pass = 0; pass < passes; pass++) {
        int first = pass * 128 + threadIdx.x * 4;
        for (int i = 0; i < 4; i++)
            if (first + i < width / 8) {
                *items = row[first + i];
                sum += items->x;
            }
    }
    sums[blockIdx.y * 32 + threadIdx.x] = sum;
}

void run(const short *data, int rows, int width) {
    float *sums;
    cudaMalloc(&sums, rows * 32 * sizeof(float));
    sum_rows<<<dim3(1, rows), 32>>>(data, sums, width);
    cudaFree(sums);
}
