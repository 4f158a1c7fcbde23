// Eight-byte integers and sizeof(double) compute nothing in double.
// flags: -arch=sm_10
__global__ void offsets(long long *v) { v[threadIdx.x] = threadIdx.x * sizeof(double); }
void run(long long *v) { offsets<<<1, 64>>>(v); }
