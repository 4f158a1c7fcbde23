// The host refuses counts that are no multiple of the block.
__global__ void clear(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}
bool run(int *v, int n) {
    if (n % 96 != 0)
        return false;
    clear<<<n / 96, 96>>>(v, n);
    return true;
}
