__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }

void fillOn(int gpu, int *cells) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaSetDevice(gpu);
    fill<<<1, 32, 0, stream>>>(cells);
    cudaStreamDestroy(stream);
}
