__global__ void fill(int *v) { v[threadIdx.x] = 1; }
int main() {
    int can_reach, cells[64];
    cudaDeviceGetAttribute(&can_reach, cudaDevAttrPageableMemoryAccessUsesHostPageTables, 0);
    if (can_reach)
        fill<<<1, 64>>>(cells);
    return cudaDeviceSynchronize();
}
