// The quotient is rounded down, and one block is added.
__global__ void halve(int *v, int n) {
    size_t i = threadIdx.x + blockDim.x * blockIdx.x;
    if (i < n && i % 2 == 0)
        v[i / 2] = i;
}
void run() {
    int n = 69, *v;
    cudaMalloc(&v, n * sizeof(int));
    halve<<<n / 64 + 1, 64>>>(v, n);
}
