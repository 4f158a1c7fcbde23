// Only the host uses the double instance.
// flags: -arch=sm_10
template <typename T> __host__ __device__ T cube(T x) { return x * x * x; }
__global__ void cubes(float *v) { v[threadIdx.x] = cube(v[threadIdx.x]); }
double run(float *v) {
    cubes<<<1, 64>>>(v);
    return cube(2.0);
}
