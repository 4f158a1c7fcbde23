// The groups of four must end within the part of the tile that was filled.
template <int Mask> __device__ float sumTile(const float *tile, int count) {
    float sum = 0;
    int whole = count & ~Mask;
    for (int k = 0; k < whole; k += 4)
        for (int j = 0; j < 4; j++)
            sum += tile[k + j]; // want uninitialized-read
    for (int k = whole; k < count; k++)
        sum += tile[k];
    return sum;
}

__global__ void weigh(const float *weights, int count, float *out) {
    __shared__ float tile[64];
    count = min(count, 64);
    if (threadIdx.x < count)
        tile[threadIdx.x] = weights[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] *= sumTile<2>(tile, count);
}

__global__ void weighRightly(const float *weights, int count, float *out) {
    __shared__ float tile[64];
    count = min(count, 64);
    if (threadIdx.x < count)
        tile[threadIdx.x] = weights[threadIdx.x];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < (count & ~3); k += 4)
        sum += tile[k] + tile[k + 1] + tile[k + 2] + tile[k + 3];
    out[threadIdx.x] *= sum;
}

void run(const float *weights, int count, float *out) {
    weigh<<<1, 64>>>(weights, count, out);
    weighRightly<<<1, 64>>>(weights, count, out);
}
