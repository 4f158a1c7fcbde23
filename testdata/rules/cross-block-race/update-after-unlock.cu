// The update has slipped out of the locked region.
__global__ void add(const float *partial, float *total, int *lock) {
    if (threadIdx.x != 0)
        return;
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    atomicExch(lock, 0);
    *total += partial[blockIdx.x]; // want cross-block-race
}
void run(const float *partial, float *total, int *lock) { add<<<8, 32>>>(partial, total, lock); }
