// cudaGetSymbolAddress and __managed__ give device addresses.
__device__ float table[64];
__managed__ float both[64];
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
int main() {
    float *address;
    cudaGetSymbolAddress((void **)&address, table);
    fill<<<1, 64>>>(address);
    fill<<<1, 64>>>(both);
}
