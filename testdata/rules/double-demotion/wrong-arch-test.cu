// The architecture test lets sm_12 through.
// flags: -arch=sm_12
__global__ void square(float *v) {
#if __CUDA_ARCH__ >= 120
    double x = v[threadIdx.x]; // want double-demotion
#else
    float x = v[threadIdx.x];
#endif
    v[threadIdx.x] = x * x;
}
void run(float *v) { square<<<1, 64>>>(v); }
