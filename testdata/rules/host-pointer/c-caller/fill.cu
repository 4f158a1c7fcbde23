__global__ void fill(float *v) { v[threadIdx.x] = 1; }
extern "C" void fill_on_device(float *v, int n) { fill<<<1, n>>>(v); }
