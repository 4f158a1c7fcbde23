__global__ void smooth(float *u) {
    __shared__ float tile[TILE];
    tile[threadIdx.x] = u[threadIdx.x];
    __syncthreads();
    u[threadIdx.x] = (tile[threadIdx.x] + tile[(threadIdx.x + 1) % TILE]) / 2;
}

void run_smooth(float *u) { smooth<<<1, TILE>>>(u); }
