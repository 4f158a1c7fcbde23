__global__ void relax(const int *is_done, float *cells, int rounds) {
    __shared__ float tile[64];
    int t = threadIdx.x;
    float own = cells[t];
    for (int round = 0; round < rounds; round++) {
        tile[t] = own;
        __syncthreads();
        own += tile[63 - t];
        if (is_done[round])
            break;
        __syncthreads();
    }
    tile[t] = own; // want in-block-race
    __syncthreads();
    cells[t] = tile[t ^ 1];
}

void run(const int *is_done, float *cells, int rounds) {
    relax<<<1, 64>>>(is_done, cells, rounds);
}
