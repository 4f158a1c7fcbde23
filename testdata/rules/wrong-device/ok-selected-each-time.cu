__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }

struct Guard {
    int former;
    explicit Guard(int gpu) {
        cudaGetDevice(&former);
        if (former != gpu)
            cudaSetDevice(gpu);
    }
    ~Guard() { cudaSetDevice(former); }
};

void guarded(int gpu, int *there, int *here) {
    cudaStream_t own, other;
    cudaStreamCreate(&own);
    {
        Guard guard(gpu);
        cudaStreamCreate(&other);
    }
    fill<<<1, 32, 0, own>>>(here);
    cudaSetDevice(gpu);
    fill<<<1, 32, 0, other>>>(there);
}

int main() {
    int count, *cells[8];
    cudaStream_t streams[8];
    cudaGetDeviceCount(&count);
    for (int gpu = 0; gpu < count; gpu++) {
        cudaSetDevice(gpu);
        cudaStreamCreate(&streams[gpu]);
        cudaMalloc(&cells[gpu], 128);
    }
    for (int gpu = 0; gpu < count; gpu++) {
        cudaSetDevice(gpu);
        fill<<<1, 32, 0, streams[gpu]>>>(cells[gpu]);
    }
}
