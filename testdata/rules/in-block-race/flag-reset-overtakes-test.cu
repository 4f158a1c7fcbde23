// Thread 0 clears the flag for the next pass while others still test it.
__global__ void settle(int *v) {
    __shared__ bool changed;
    do {
        if (threadIdx.x == 0)
            changed = false; // want in-block-race
        __syncthreads();
        if (v[threadIdx.x] > 1) {
            v[threadIdx.x] /= 2;
            changed = true;
        }
        __syncthreads();
    } while (changed);
}
void run(int *v) { settle<<<1, 128>>>(v); }
