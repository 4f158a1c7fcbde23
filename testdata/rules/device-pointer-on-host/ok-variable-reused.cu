// One variable holds device memory, then host memory.
#include <stdlib.h>
int main() {
    int *p;
    cudaMalloc(&p, 256);
    cudaFree(p);
    p = (int *)malloc(256);
    p[0] = 1;
    free(p);
}
