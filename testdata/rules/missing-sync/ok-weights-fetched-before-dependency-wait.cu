// flags: -arch=sm_90a
// An overlapped kernel reads weights before its grid dependency wait; they share an allocation with
// the activations, but the predecessor never writes that half. One warp waits and a block barrier
// holds the rest. The predecessor's early trigger is harmless, since the wait is for its end.
#include <cstdint>
constexpr int BLOCKS = 32, WIDTH = 128, N = BLOCKS * WIDTH;

__device__ void linger(long long cycles) { for (long long start = clock64(); clock64() - start < cycles;) {} }

__global__ void activate(int *values) {
    cudaTriggerProgrammaticLaunchCompletion();
    linger(2000000);
    values[blockIdx.x * WIDTH + threadIdx.x] += 7;
}

__global__ void apply_weights(const int *values, const int *weights, int *out) {
    __shared__ int cached[WIDTH];
    int i = blockIdx.x * WIDTH + threadIdx.x;
    cached[threadIdx.x] = weights[i];
    if (threadIdx.x < 32) cudaGridDependencySynchronize();
    __syncthreads();
    out[i] = values[(i + WIDTH) % N] * cached[WIDTH - 1 - threadIdx.x];
}

template <class... Params, class... Args> void launch_overlapped(void (*kernel)(Params...), Args... args) {
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {dim3(BLOCKS), dim3(WIDTH), 0, 0, &early, 1};
    cudaLaunchKernelEx(&config, kernel, args...);
}

void run(int *arena, int *out) {
    activate<<<BLOCKS, WIDTH>>>(arena);
    launch_overlapped(apply_weights, arena, arena + N, out);
}
