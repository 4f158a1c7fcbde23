// Many keys are above the limit, and any of their threads may be the last to store.
__global__ void find_first(const int *keys, int limit, int *place) {
    if (keys[threadIdx.x] > limit)
        *place = threadIdx.x; // miss in-block-race
}
void run(const int *keys, int limit, int *place) { find_first<<<1, 64>>>(keys, limit, place); }
