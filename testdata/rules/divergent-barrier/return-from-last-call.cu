// A return from the last call leaves the kernel, and nobody waits for a thread that has left.
template <int LIMIT> __device__ void markEmpty(const int *ids, int *empty, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    empty[i] = __all_sync(0xffffffffu, ids[i] < LIMIT);
}

__global__ void markLast(const int *ids, int *empty, int n) { markEmpty<0>(ids, empty, n); }

__device__ void settle(int *cells) {
    if (threadIdx.x >= 48)
        return;
    __syncthreads(); // want divergent-barrier
}

__global__ void settleThenCount(int *cells) {
    settle(cells);
    cells[threadIdx.x] = 1;
}

void count(int *cells) { settleThenCount<<<1, 128>>>(cells); }
