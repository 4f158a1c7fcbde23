__global__ void fill(int *v) { v[threadIdx.x] = 1; }

int main() {
    int *first, *second, *pooled;
    cudaMalloc(&first, 256);
    cudaSetDevice(1);
    cudaMalloc(&second, 256);
    cudaMallocAsync(&pooled, 256, 0);
    cudaDeviceReset();
    fill<<<1, 64>>>(pooled);
    fill<<<1, 64>>>(second); // want use-after-free
    cudaSetDevice(0);
    fill<<<1, 64>>>(first);
}
