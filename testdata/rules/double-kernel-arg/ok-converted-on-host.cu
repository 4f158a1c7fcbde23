// A double argument meets a float parameter.
// flags: -arch=sm_10
__global__ void fill(float *v, float value) { v[threadIdx.x] = value; }
void run(float *v, double value) { fill<<<1, 64>>>(v, value); }
