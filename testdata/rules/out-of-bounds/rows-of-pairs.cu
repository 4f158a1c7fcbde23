__global__ void rotate(float *x, int pairs) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[2 * i] = -x[2 * i + 1]; // want out-of-bounds
}
void run(float *x, int rows, int columns) {
    int pairs = rows * (columns / 2);
    rotate<<<(pairs + 255) / 256, 256>>>(x, pairs);
}
