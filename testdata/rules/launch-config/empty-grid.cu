// A small input rounds down to no block at all.
__global__ void fill(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}
void run(int *v) {
    int n = 100;
    fill<<<n / 256, 256>>>(v, n); // want launch-config
}
