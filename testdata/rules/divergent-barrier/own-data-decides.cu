// Each thread's own element decides how often it meets the barrier.
__global__ void settle(int *v) {
    int value = v[threadIdx.x];
    while (value > 1) {
        value /= 2;
        __syncthreads(); // want divergent-barrier
    }
    v[threadIdx.x] = value;
}
void run(int *v) { settle<<<1, 128>>>(v); }
