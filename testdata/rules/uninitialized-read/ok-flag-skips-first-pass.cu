// The frontier comes from global memory until a pass has made the next one.
__global__ void spread(const int *first, int *out, int levels) {
    __shared__ int frontier[64], has_frontier;
    if (threadIdx.x == 0)
        has_frontier = 0;
    for (int level = 0; level < levels; level++) {
        __syncthreads();
        int node = has_frontier ? frontier[threadIdx.x] : first[threadIdx.x];
        out[threadIdx.x] = node;
        __syncthreads();
        frontier[threadIdx.x] = node + 1;
        if (threadIdx.x == 0)
            has_frontier = 1;
    }
}
void run(const int *first, int *out, int levels) { spread<<<1, 64>>>(first, out, levels); }
