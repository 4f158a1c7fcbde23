// The template's default is double, but the only instance is float.
// flags: -arch=sm_10
template <typename T = double> __global__ void fill(T *v, T value) { v[threadIdx.x] = value; }
void run(float *v) { fill<<<1, 64>>>(v, 2.5f); }
