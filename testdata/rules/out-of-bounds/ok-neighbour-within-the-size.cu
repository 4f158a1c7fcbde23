// Each block's first thread reads the item before its own, so that read steps with the grid.
__global__ void mark_starts(const int *keys, bool *starts, int n) {
    __shared__ int seen[257];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        seen[threadIdx.x + 1] = keys[i];
        if (threadIdx.x == 0)
            seen[0] = i > 0 ? keys[i - 1] : -1;
    }
    __syncthreads();
    if (i < n)
        starts[i] = seen[threadIdx.x] != seen[threadIdx.x + 1];
}

void run(const int *keys, bool *starts, int n) {
    mark_starts<<<(n + 255) / 256, 256>>>(keys, starts, n);
}
