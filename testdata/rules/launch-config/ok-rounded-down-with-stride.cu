// The loop covers what the grid leaves.
__global__ void fill(int *v, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        v[i] = 0;
}
void run(int *v) {
    int n = 1000;
    fill<<<n / 256, 256>>>(v, n);
}
