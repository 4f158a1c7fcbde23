// With no Python to set another, PyTorch's current stream is the default one.
#include <ATen/cuda/CUDAContext.h>

__global__ void bump(int *a) { a[threadIdx.x] += 1; }

int main() {
    int values[32] = {}, *a;
    cudaMalloc(&a, sizeof values);
    cudaMemcpy(a, values, sizeof values, cudaMemcpyHostToDevice);
    bump<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(a);
    cudaMemcpy(values, a, sizeof values, cudaMemcpyDeviceToHost);
    return values[0];
}
