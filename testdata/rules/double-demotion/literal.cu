// A literal with no suffix makes the product a double.
// flags: -arch=sm_11
#define DEGREES_TO_RADIANS 0.017453292519943295
__global__ void radians(float *angle) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    angle[i] = angle[i] * DEGREES_TO_RADIANS; // want double-demotion
}
