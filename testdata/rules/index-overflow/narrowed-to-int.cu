// A 64-bit index is stored in an int.
__global__ void clear(char *v) {
    int i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = 0; // want index-overflow
}
int main() {
    size_t n = (size_t)3 << 30;
    char *v;
    cudaMalloc(&v, n);
    clear<<<n / 512, 512>>>(v);
}
