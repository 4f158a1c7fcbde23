// The strides suggest rows of two threads, but the guard shows that four have work.
__global__ void spread(int *out, int nx) {
    for (int part = 0; part < 3; part++) {
        int x = threadIdx.x * 3 + part;
        if (x < nx)
            out[threadIdx.y * nx * 2 + x * 4] = 1; // want out-of-bounds
    }
}
void run() {
    int *out;
    cudaMalloc(&out, 12 * 2 * 2 * sizeof(int));
    spread<<<1, dim3(8, 2)>>>(out, 12);
}
