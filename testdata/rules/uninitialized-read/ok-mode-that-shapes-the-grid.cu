__global__ void unpack(int direction, int count, int width, float *cells, const float *buffer) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, at;
    if (i >= count)
        return;
    if (direction == 0)
        at = i;
    if (direction == 1)
        at = i * width;
    cells[at] = buffer[i];
}

void run(int direction, int width, int height, float *cells, const float *buffer) {
    int count = direction == 0 ? width : direction == 1 ? height : 1;
    unpack<<<(count + 255) / 256, 256>>>(direction, count, width, cells, buffer);
}
