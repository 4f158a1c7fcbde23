// The product wraps before it is stored in a size_t.
__global__ void clear(char *v, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0; // want index-overflow
}
int main() {
    size_t n = 5000000000ull;
    char *v;
    cudaMalloc(&v, n);
    clear<<<(n + 255) / 256, 256>>>(v, n);
}
