// A typedef hides the double in a device helper.
// flags: -arch=sm_10
typedef double accumulator;
__device__ float norm2(float x, float y) {
    accumulator sum = x * x; // want double-demotion
    sum += y * y;
    return sum;
}
__global__ void norms(float *x, const float *y) { x[threadIdx.x] = norm2(x[threadIdx.x], y[threadIdx.x]); }
void run(float *x, const float *y) { norms<<<1, 64>>>(x, y); }
