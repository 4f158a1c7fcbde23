// Three thousand million fits an unsigned index.
__global__ void clear(char *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
int main() {
    size_t n = (size_t)3 << 30;
    char *v;
    cudaMalloc(&v, n);
    clear<<<n / 512, 512>>>(v);
}
