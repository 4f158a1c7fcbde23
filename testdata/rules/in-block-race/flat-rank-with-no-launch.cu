// A rank that suits blocks of any shape does not make this kernel's block two-dimensional.
#define RANK_IN_BLOCK (threadIdx.x + blockDim.x * threadIdx.y)

__global__ void takeBatch(int *next, int *taken) {
    __shared__ int first;
    if (threadIdx.x == 0)
        first = atomicAdd(next, 256);
    __syncthreads();
    taken[first + RANK_IN_BLOCK] = 1;
}

__global__ void takeRows(int *next, int *taken, int width) {
    __shared__ int first;
    if (threadIdx.x == 0)
        first = atomicAdd(next, 256); // want in-block-race
    __syncthreads();
    taken[first + threadIdx.y * width + threadIdx.x] = 1;
}
