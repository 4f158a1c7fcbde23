// A double exponent selects the double pow.
// flags: --enable=double-promotion
#include <math.h>
__global__ void expose(float *v) {
    v[threadIdx.x] = pow(v[threadIdx.x], 2.2); // want double-promotion
}
