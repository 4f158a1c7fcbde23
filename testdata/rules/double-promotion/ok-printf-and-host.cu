// printf must widen, and host code may.
// flags: --enable=double-promotion
#include <stdio.h>
__global__ void show(float x) { printf("%f\n", x); }
void run(float x) { show<<<1, 1>>>(x * 0.1); }
