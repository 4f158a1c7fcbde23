// An MTGP32 state serves at most 256 threads.
// needs: toolkit
#include <curand_kernel.h>
__global__ void draw_wide(curandStateMtgp32 *states, unsigned *out) {
    out[blockIdx.x * 512 + threadIdx.x] = curand(&states[blockIdx.x]); // want in-block-race
}
__global__ void draw(curandStateMtgp32 *states, unsigned *out) {
    out[blockIdx.x * 256 + threadIdx.x] = curand(&states[blockIdx.x]);
}
void run(curandStateMtgp32 *states, unsigned *out) {
    draw_wide<<<8, 512>>>(states, out);
    draw<<<8, 256>>>(states, out);
}
