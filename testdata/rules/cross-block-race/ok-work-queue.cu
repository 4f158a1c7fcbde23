// A block takes its next tile from an atomic counter.
__global__ void drain(float *v, int *next, int tiles) {
    __shared__ int tile;
    while (true) {
        if (threadIdx.x == 0)
            tile = atomicAdd(next, 1);
        __syncthreads();
        if (tile >= tiles)
            return;
        v[tile * blockDim.x + threadIdx.x] *= 2;
        __syncthreads();
    }
}
void run(float *v, int *next, int tiles) { drain<<<8, 128>>>(v, next, tiles); }
