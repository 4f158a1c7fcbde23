// A helper with a barrier is called by the first warp only.
#include <cooperative_groups.h>
__device__ void publish(int *v) {
    v[threadIdx.x] = 1;
    cooperative_groups::this_thread_block().sync(); // want divergent-barrier
}
__global__ void start(int *v, int *done) {
    if (threadIdx.x < 32)
        publish(v);
    done[threadIdx.x] = 1;
}
void run(int *v, int *done) { start<<<1, 128>>>(v, done); }
