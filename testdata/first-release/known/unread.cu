#include "absent.h"
__global__ void one(Grid grid) { grid.cells[threadIdx.x] = 1; }
__global__ void two(Grid grid) { grid.cells[threadIdx.x] = 2; }
