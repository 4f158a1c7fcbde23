// A library kernel takes a double through a macro.
// flags: -gencode arch=compute_10,code=sm_10 -gencode arch=compute_13,code=sm_13
#define REAL double
extern "C" __global__ void axpy(int n, REAL a, const float *x, float *y) { // want double-kernel-arg
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}
