// M_PI is a double.
// flags: --enable=double-promotion
#include <math.h>
__global__ void turn(float *v) {
    v[threadIdx.x] = sinf(v[threadIdx.x] * M_PI); // want double-promotion
}
