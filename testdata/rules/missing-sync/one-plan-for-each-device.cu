// The last pass of each loop cannot tell its plan from the others.
struct Plan {
    float *device, *pinned;
    cudaStream_t stream;
};
__global__ void fill(float *v) { v[threadIdx.x] = 1; }

int main() {
    Plan plans[8];
    int count;
    float total = 0;
    cudaGetDeviceCount(&count);
    for (int gpu = 0; gpu < count; gpu++) {
        cudaSetDevice(gpu);
        cudaStreamCreate(&plans[gpu].stream);
        cudaMalloc(&plans[gpu].device, 256);
        cudaMallocHost(&plans[gpu].pinned, 256);
    }
    for (int gpu = 0; gpu < count; gpu++) {
        Plan &plan = plans[gpu];
        cudaSetDevice(gpu);
        fill<<<1, 64, 0, plan.stream>>>(plan.device);
        cudaMemcpyAsync(plan.pinned, plan.device, 256, cudaMemcpyDeviceToHost, plan.stream);
    }
    for (int gpu = 0; gpu < count; gpu++) {
        total += plans[gpu].pinned[0]; // want missing-sync
        cudaFreeHost(plans[gpu].pinned);
    }
    return total > 0;
}
