// flags: --enable=hardening
// The kernel is told the row's length, so that is a size and no property of the device.
struct Shape;
long extent(const Shape &shape, int axis);

__global__ void reverse(float *row, long length) {
    extern __shared__ float held[];
    for (long i = threadIdx.x; i < length; i += blockDim.x) held[i] = row[i];
    __syncthreads();
    for (long i = threadIdx.x; i < length; i += blockDim.x) row[i] = held[length - 1 - i];
}

void run(float *row, const Shape &shape) {
    long length = extent(shape, 1);
    if (length <= 12288) reverse<<<1, 256, length * sizeof(float)>>>(row, length);
}
