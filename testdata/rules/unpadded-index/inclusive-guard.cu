// The guard lets the column equal the width.
__global__ void label(int *a, int w) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x <= w)
        a[y * w + x] = y; // want unpadded-index
}
void run(int *a, int w, int h) { label<<<dim3(w / 64 + 1, h), 64>>>(a, w); }
