// The type follows the architecture, for each target.
// flags: -gencode arch=compute_10,code=sm_10 -gencode arch=compute_20,code=sm_20
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 130
typedef float wide;
#else
typedef double wide;
#endif
__global__ void square(float *v) {
    wide x = v[threadIdx.x];
    v[threadIdx.x] = x * x;
}
void run(float *v) { square<<<1, 64>>>(v); }
