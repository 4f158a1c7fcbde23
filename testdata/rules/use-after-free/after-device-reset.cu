// cudaDeviceReset releases every allocation.
__global__ void fill(float *v) { v[threadIdx.x] = 0; }
int main() {
    float *v;
    cudaMalloc(&v, 256);
    cudaDeviceReset();
    fill<<<1, 64>>>(v); // want use-after-free
}
