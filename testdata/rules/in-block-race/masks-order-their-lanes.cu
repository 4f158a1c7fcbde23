__global__ void across_halves(int *out) {
    __shared__ int cell[32];
    cell[threadIdx.x] = threadIdx.x; // want in-block-race
    __syncwarp(0xffffu << (threadIdx.x & 16));
    out[threadIdx.x] = cell[threadIdx.x ^ 16];
}

__global__ void within_halves(int *out) {
    __shared__ int cell[32];
    cell[threadIdx.x] = threadIdx.x;
    __syncwarp(0xffffu << (threadIdx.x & 16));
    out[threadIdx.x] = cell[threadIdx.x ^ 8];
}

// The lower half has passed one barrier more, which says nothing about the upper.
__global__ void after_own_barrier(int *out) {
    __shared__ int cell[32];
    if (threadIdx.x < 16)
        __syncwarp(0xffff);
    cell[threadIdx.x] = threadIdx.x;
    __syncwarp();
    out[threadIdx.x] = cell[31 - threadIdx.x];
}

__global__ void shuffle_is_no_barrier(int *out) {
    __shared__ int cell[32];
    cell[threadIdx.x] = threadIdx.x; // want in-block-race
    int first = __shfl_xor_sync(~0u, out[threadIdx.x], 1);
    out[threadIdx.x] = cell[31 - threadIdx.x] + first;
}

void run(int *out) {
    across_halves<<<1, 32>>>(out);
    within_halves<<<1, 32>>>(out);
    after_own_barrier<<<1, 32>>>(out);
    shuffle_is_no_barrier<<<1, 32>>>(out);
}
