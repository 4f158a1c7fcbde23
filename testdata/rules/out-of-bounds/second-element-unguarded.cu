// Each thread handles two elements and guards the first.
__global__ void fill(int *v, int n) {
    int i = blockIdx.x * 2 * blockDim.x + threadIdx.x;
    if (i < n) {
        v[i] = 1;
        v[i + blockDim.x] = 1; // want out-of-bounds
    }
}
int main() {
    int *v, n = 1100;
    cudaMallocManaged(&v, n * sizeof(int));
    fill<<<(n + 255) / 256, 128>>>(v, n);
}
