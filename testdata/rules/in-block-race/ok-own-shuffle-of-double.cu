// Before CUDA 6.5 a project had to supply this overload itself.
__device__ double __shfl_down(double value, unsigned delta) {
    return __hiloint2double(__shfl_down(__double2hiint(value), delta),
                            __shfl_down(__double2loint(value), delta));
}
__global__ void pair_up(double *a) { a[threadIdx.x] += __shfl_down(a[threadIdx.x], 1); }
