// The strides suggest rows of two, but the guard shows that there are four and no spare thread.
__global__ void stretch(int *out, int ny) {
    int y = threadIdx.y, z = blockIdx.z;
    if (y <= ny - 1)
        out[(z * ny + y * 2) * 7 + threadIdx.x] = 1; // want out-of-bounds
}
void run() {
    int *out;
    cudaMalloc(&out, 7 * 4 * 4 * sizeof(int));
    stretch<<<dim3(1, 1, 4), dim3(7, 4)>>>(out, 4);
}
