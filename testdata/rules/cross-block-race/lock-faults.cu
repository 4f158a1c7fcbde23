__device__ void take(int *lock) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
}

__global__ void no_release_fence(int *lock, volatile int *sum) {
    take(lock);
    *sum = *sum + blockIdx.x; // want cross-block-race
    atomicExch(lock, 0);
}

__global__ void stale_in_cache(int *lock, int *sum) {
    take(lock);
    *sum += blockIdx.x; // want cross-block-race
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void read_before_lock(int *lock, int *sum) {
    int old = *sum;
    take(lock);
    __threadfence();
    *sum = old + 1; // want cross-block-race
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void tried_in_loop(int *lock, int *sum) {
    for (bool is_done = false; !is_done;)
        if (atomicExch(lock, 1) == 0) {
            __threadfence();
            *sum += blockIdx.x;
            __threadfence();
            atomicExch(lock, 0);
            is_done = true;
        }
}

void run(int *lock, int *sum) {
    no_release_fence<<<8, 1>>>(lock, sum);
    stale_in_cache<<<8, 1>>>(lock, sum);
    read_before_lock<<<8, 1>>>(lock, sum);
    tried_in_loop<<<8, 32>>>(lock, sum);
}
