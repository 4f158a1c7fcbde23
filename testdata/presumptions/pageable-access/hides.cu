__global__ void fill(int *v) { v[threadIdx.x] = 1; }
int main() {
    int can_reach, cells[64];
    cudaDeviceGetAttribute(&can_reach, cudaDevAttrPageableMemoryAccess, 0);
    fill<<<1, 64>>>(cells); // miss host-pointer
    return cudaDeviceSynchronize();
}
