// The grid covers every column; the last has no partner, so it stays idle.
__global__ void bump_partner(int *v, int w, int h) {
    int x = threadIdx.x + blockDim.x * blockIdx.x, y = threadIdx.y + blockDim.y * blockIdx.y;
    if (x < w && y < h && (x ^ 1) < w)
        v[y * w + (x ^ 1)] += 1;
}
void run() {
    int w = 17, h = 4, *v;
    cudaMalloc(&v, w * h * sizeof(int));
    cudaMemset(v, 0, w * h * sizeof(int));
    bump_partner<<<dim3(w / 8 + 1, (h - 1) / 2 + 1), dim3(8, 2)>>>(v, w, h);
}
