// A kernel that never reads blockIdx is presumed to run as one block.
__global__ void bump(int *v) { v[threadIdx.x] += 1; }
