// flags: -arch=sm_80
// The word passes from the first warp through the second to the third. It is no lock.
__global__ void pass_on(const int *in, int *out) {
    __shared__ int value, flags[2];
    if (threadIdx.x < 2)
        flags[threadIdx.x] = 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        value = *in;
        __threadfence_block();
        atomicExch(&flags[0], 1);
    } else if (threadIdx.x % 32 == 0) {
        while (!atomicExch(&flags[threadIdx.x / 32 - 1], 0)) {
        }
        __threadfence_block();
        if (threadIdx.x == 32)
            atomicExch(&flags[1], 1);
        else
            *out = value;
    }
}
void run(const int *in, int *out) { pass_on<<<1, 96>>>(in, out); }
