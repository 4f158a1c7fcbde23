__global__ void clear(float *a, int ld) {
    a[blockIdx.y * ld + blockIdx.x * 256 + threadIdx.x] = 0; // miss out-of-bounds
}
// `ld` is n.
void run(float *a, int rows, int n, int ld) { clear<<<dim3((n + 255) / 256, rows), 256>>>(a, ld); }
