// The bytes pass 2^32, and the index does not.
__global__ void clear(double *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = 0;
}
int main() {
    int n = 1 << 30;
    double *v;
    cudaMalloc(&v, n * sizeof(double));
    clear<<<n / 512, 512>>>(v);
}
