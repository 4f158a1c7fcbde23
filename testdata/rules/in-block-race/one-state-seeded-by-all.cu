// The index of the state is missing, so every thread seeds the first one.
// needs: toolkit
#include <curand_kernel.h>
__global__ void seed(curandState *states) {
    curand_init(7, 3, 0, states); // want in-block-race
}
void run(curandState *states) { seed<<<1, 64>>>(states); }
