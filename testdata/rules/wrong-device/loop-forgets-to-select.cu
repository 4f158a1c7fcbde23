__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }

int main() {
    int *cells[2];
    cudaStream_t streams[2];
    cudaEvent_t done;
    cudaEventCreate(&done);
    for (int gpu = 0; gpu < 2; gpu++) {
        cudaSetDevice(gpu);
        cudaStreamCreate(&streams[gpu]);
        cudaMalloc(&cells[gpu], 128);
    }
    for (int gpu = 0; gpu < 2; gpu++)
        fill<<<1, 32, 0, streams[gpu]>>>(cells[gpu]); // want wrong-device
    cudaEventRecord(done, streams[1]);                // want wrong-device
}
