// No kernel or launch depends on the absent header.
#include <absent/logging.h>
__global__ void fill(int *v) { v[threadIdx.x] = 0; }
void run(int *v) { fill<<<1, 64>>>(v); }
