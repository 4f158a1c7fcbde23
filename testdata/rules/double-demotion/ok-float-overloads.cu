// With a float argument, sqrt and exp are the float overloads.
// flags: -arch=sm_11
#include <math.h>
__global__ void bell(float *v) { v[threadIdx.x] = sqrt(exp(-v[threadIdx.x])); }
void run(float *v) { bell<<<1, 64>>>(v); }
