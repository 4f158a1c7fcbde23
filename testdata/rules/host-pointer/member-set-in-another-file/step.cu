#include "solver.h"
__global__ void keep(float *to, const float *from, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) to[i] = from[i];
}
void Solver::step() { keep<<<(n + 255) / 256, 256>>>(snapshot.data(), field.data(), n); } // want host-pointer
