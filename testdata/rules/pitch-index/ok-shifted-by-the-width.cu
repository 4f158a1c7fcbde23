// The shift happens to equal the width, but the guard shows that it is along the row.
__global__ void shift(int *out, size_t pitch) {
    int x = threadIdx.x;
    if (x >= 2)
        ((int *)((char *)out + blockIdx.x * pitch))[x - 2] = x;
}
void run() {
    int *out;
    size_t pitch;
    cudaMallocPitch(&out, &pitch, 2 * sizeof(int), 4);
    shift<<<4, 8>>>(out, pitch);
}
