// A cursor walks the buffer and ends one past it.
__global__ void fill(float *batch) { batch[threadIdx.x] = 0; }
void run(int batches) {
    float *data;
    cudaMalloc(&data, batches * 64 * sizeof(float));
    float *cursor = data;
    for (int b = 0; b < batches; b++, cursor += 64)
        fill<<<1, 64>>>(cursor);
    cudaFree(data);
}
