// Without the flag, an update through a loaded index is presumed safe.
__global__ void count(const int *keys, int *bins) { bins[keys[blockIdx.x * blockDim.x + threadIdx.x]]++; }
