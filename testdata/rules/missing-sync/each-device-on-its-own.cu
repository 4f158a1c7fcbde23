__device__ int answers[64];
__global__ void solve() { answers[threadIdx.x] = threadIdx.x; }
__global__ void fill(int *v) { v[threadIdx.x] = 1; }

int main() {
    int *results[2], *copy;
    cudaStream_t streams[2];
    cudaMallocHost(&copy, 256);
    for (int gpu = 0; gpu < 2; gpu++) {
        cudaSetDevice(gpu);
        cudaStreamCreate(&streams[gpu]);
        cudaMallocHost(&results[gpu], 256);
        solve<<<1, 64, 0, streams[gpu]>>>();
        fill<<<1, 64>>>(results[gpu]);
    }
    cudaMemcpyFromSymbolAsync(copy, answers, 256, 0, cudaMemcpyDeviceToHost, streams[1]);
    cudaDeviceSynchronize();
    int second = results[1][0] + copy[0];
    return second + results[0][0]; // want missing-sync
}
