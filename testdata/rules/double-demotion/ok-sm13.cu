// sm_13 has doubles.
// flags: -arch=sm_13
__global__ void square(double *v) { v[threadIdx.x] *= v[threadIdx.x]; }
void run(double *v) { square<<<1, 64>>>(v); }
