// The barrier that frees the tile is needed only before another chunk.
__global__ void row_sums(const size_t *bounds, const float *in, float *out) {
    __shared__ float tile[256];
    size_t start = bounds[blockIdx.x], end = bounds[blockIdx.x + 1];
    float sum = 0;
    while (start < end) {
        unsigned count = min(end - start, (size_t)256);
        if (threadIdx.x < count) tile[threadIdx.x] = in[start + threadIdx.x]; // want in-block-race
        __syncthreads();
        for (unsigned i = 0; i < count; i++) sum += tile[i];
        start += count;
        if (start + 256 < end) __syncthreads();
    }
    out[blockIdx.x * 256 + threadIdx.x] = sum;
}
