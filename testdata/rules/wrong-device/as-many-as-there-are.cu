__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }

int main() {
    int count, *cells[8];
    cudaStream_t streams[8];
    cudaGetDeviceCount(&count);
    for (int gpu = 0; gpu < count; gpu++) {
        cudaSetDevice(gpu);
        cudaStreamCreate(&streams[gpu]);
        cudaMalloc(&cells[gpu], 128);
    }
    for (int gpu = 0; gpu < count; gpu++)
        fill<<<1, 32, 0, streams[gpu]>>>(cells[gpu]); // want wrong-device
}
