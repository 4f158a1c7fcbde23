// 8 warps write their slots of a shared array, and the first warp reads all 32.
__global__ void sum(int *o) {
    __shared__ int part[32];
    int v = 1, lane = threadIdx.x % 32, w = threadIdx.x / 32;
    if (lane == 0) part[w] = v;
    __syncthreads();
    if (w) return;
    v = part[lane]; // want uninitialized-read
    for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
    if (lane == 0) o[blockIdx.x] = v;
}
void run(int *o) { sum<<<100, 256>>>(o); }
