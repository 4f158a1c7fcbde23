#include <stdlib.h>
__global__ void set(float *values) {
    values[threadIdx.x] = 1.0f;
}
int main() {
    float *values = (float *)malloc(32 * sizeof(float)); /* "host" memory */
    set<<<1, 32>>>(values);
}
