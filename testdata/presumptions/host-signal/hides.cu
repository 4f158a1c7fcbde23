#include <stdio.h>
__global__ void answer(int *out) { *out = 42; }
int main() {
    int *out;
    cudaMallocManaged(&out, sizeof(int));
    answer<<<1, 1>>>(out);
    if (cudaStreamQuery(0) == cudaErrorNotReady)
        puts("still running");
    return *out; // miss missing-sync
}
