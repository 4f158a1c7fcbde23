__global__ void sum_with_no_launch(const float *in, float *out, int n) {
    __shared__ float part[256];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    part[threadIdx.x] = in[i];
    __syncthreads(); // want divergent-barrier
    for (int gap = blockDim.x / 2; gap > 0; gap /= 2) {
        if (threadIdx.x < gap)
            part[threadIdx.x] += part[threadIdx.x + gap];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        out[blockIdx.x] = part[0];
}

__global__ void reads_within_size(const float *in, float *out, int n) {
    __shared__ float part[256];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    part[threadIdx.x] = in[i];
    __syncthreads();
    if (threadIdx.x + 1 < blockDim.x && i + 1 < n)
        out[i] = part[threadIdx.x + 1];
}

__global__ void idle_threads_leave(const float *in, const bool *is_active, float *out) {
    __shared__ float tile[64];
    if (!is_active[threadIdx.x])
        return;
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads(); // want divergent-barrier
    for (int j = 0; j < 64; j++)
        out[threadIdx.x] += tile[j];
}
void run(const float *in, const bool *is_active, float *out) {
    idle_threads_leave<<<1, 64>>>(in, is_active, out);
}
