// nvcc declares this name of the C library for the device too.
__global__ void signs(const double *in, int *out) { out[threadIdx.x] = __signbit(in[threadIdx.x]); }
