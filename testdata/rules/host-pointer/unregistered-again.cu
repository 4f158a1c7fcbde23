// The memory is unregistered before the second launch.
#include <stdlib.h>
__global__ void fill(float *v) { v[threadIdx.x] = 1; }
int main() {
    float *v = (float *)malloc(4096);
    cudaHostRegister(v, 4096, cudaHostRegisterMapped);
    fill<<<1, 64>>>(v);
    cudaDeviceSynchronize();
    cudaHostUnregister(v);
    fill<<<1, 64>>>(v); // want host-pointer
}
