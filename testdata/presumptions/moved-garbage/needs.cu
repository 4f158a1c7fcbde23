__global__ void shift(int *out) {
    __shared__ int from[32], to[32];
    if (threadIdx.x < 16) from[threadIdx.x] = 1;
    __syncthreads();
    to[threadIdx.x] = from[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = to[0];
}
void run(int *out) { shift<<<1, 32>>>(out); }
