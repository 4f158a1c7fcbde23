// The guard shows that n may be no multiple.
#include <stdlib.h>
__global__ void fill(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}
int main(int, char **argv) {
    int n = atoi(argv[1]), *v;
    cudaMalloc(&v, n * sizeof(int));
    fill<<<n / 256, 256>>>(v, n); // want launch-config
}
