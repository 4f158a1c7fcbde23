__global__ void unpack(int direction, int count, int width, float *cells) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, at;
    if (i >= count) return;
    if (direction == 0) at = i;
    if (direction == 1) at = i * width;
    cells[at] = 0;
}
// `direction` is 0 or 1.
void run(int direction, int width, int height, float *cells) {
    int count = direction == 0 ? width : direction == 1 ? height : 1;
    unpack<<<(count + 255) / 256, 256>>>(direction, count, width, cells);
}
