// flags: -arch=sm_90a
// A block takes its ticket before its other warps have counted, so the last block may cap a total
// that still grows. Every access is atomic.
__global__ void count_alarms(const float *level, int n, int *alarms, unsigned *finished, int room) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && level[i] > 1)
        atomicAdd(alarms, 1);
    __threadfence();
    if (threadIdx.x == 0 && atomicAdd(finished, 1) == gridDim.x - 1)
        atomicMin(alarms, room); // want cross-block-race
}

void count(const float *level, int n, int *alarms, unsigned *finished, int room) {
    cudaMemset(alarms, 0, sizeof(int));
    cudaMemset(finished, 0, sizeof(unsigned));
    count_alarms<<<(n + 255) / 256, 256>>>(level, n, alarms, finished, room);
}
