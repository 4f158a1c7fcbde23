// Row and column come from a guarded flat index.
__global__ void label(int *a, int w, int h) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, y = i / w, x = i % w;
    if (y < h)
        a[y * w + x] = y;
}
void run(int *a, int w, int h) { label<<<(w * h + 255) / 256, 256>>>(a, w, h); }
