// cudaGetLastError does not wait for the kernel that writes a __managed__ variable.
#include <stdio.h>
__managed__ int total;
__global__ void count() { atomicAdd(&total, 1); }
int main() {
    count<<<4, 64>>>();
    if (cudaGetLastError() != cudaSuccess)
        return 1;
    printf("%d\n", total); // want missing-sync
}
