// Every thread draws from the same generator state.
// needs: toolkit
#include <curand_kernel.h>
__global__ void draw(curandState *state, float *out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = curand_uniform(state); // want cross-block-race
}
