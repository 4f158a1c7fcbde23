__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }

int main() {
    int *first, *second;
    cudaMalloc(&first, 128);
    cudaMalloc(&second, 128);
    cudaSetDevice(1);
    fill<<<1, 32>>>(first); // want wrong-device
    cudaDeviceEnablePeerAccess(0, 0);
    fill<<<1, 32>>>(second);
}
