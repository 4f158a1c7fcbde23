// A constant parameter block carries a host pointer.
#include <stdlib.h>
struct Parameters { float *weights; int n; };
__constant__ Parameters parameters;
__global__ void weigh(float *v) { v[threadIdx.x] *= parameters.weights[threadIdx.x]; }
void run(float *v) {
    Parameters p = {(float *)calloc(64, sizeof(float)), 64};
    cudaMemcpyToSymbol(parameters, &p, sizeof p);
    weigh<<<1, 64>>>(v); // want host-pointer
}
