// The first store would collide only in a block that is wider than the text allows for.
__global__ void fold(float *out) {
    __shared__ float cell[1024];
    int at = threadIdx.y * 16 + threadIdx.x;
    cell[at] = threadIdx.x;
    __syncthreads();
    cell[at] += cell[at + 1]; // want in-block-race
    __syncthreads();
    if (at == 0)
        out[blockIdx.x] = cell[0];
}
