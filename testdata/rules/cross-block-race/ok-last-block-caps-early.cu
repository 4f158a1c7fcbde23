// flags: -arch=sm_90a
// The fix of last-block-caps-early.cu.
__global__ void count_alarms(const float *level, int n, int *alarms, unsigned *finished, int room) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && level[i] > 1)
        atomicAdd(alarms, 1);
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0 && atomicAdd(finished, 1) == gridDim.x - 1)
        atomicMin(alarms, room);
}

void count(const float *level, int n, int *alarms, unsigned *finished, int room) {
    cudaMemset(alarms, 0, sizeof(int));
    cudaMemset(finished, 0, sizeof(unsigned));
    count_alarms<<<(n + 255) / 256, 256>>>(level, n, alarms, finished, room);
}
