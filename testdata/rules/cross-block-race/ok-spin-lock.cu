// A lock guards the total.
struct Lock {
    int *state;
    __device__ void acquire() { while (atomicCAS(state, 0, 1) != 0) {} __threadfence(); }
    __device__ void release() { __threadfence(); atomicExch(state, 0); }
};
__global__ void add(const float *partial, float *total, Lock lock) {
    if (threadIdx.x == 0) {
        lock.acquire();
        *total += partial[blockIdx.x];
        lock.release();
    }
}
void run(const float *partial, float *total, int *state) { add<<<8, 32>>>(partial, total, Lock{state}); }
