__global__ void transpose_tile(float *a) {
    extern __shared__ float tile[];
    float *copy = tile + blockDim.x * blockDim.y;
    tile[threadIdx.y + threadIdx.x * blockDim.x] = a[threadIdx.y * blockDim.x + threadIdx.x];
    copy[threadIdx.y + threadIdx.x * blockDim.x] = threadIdx.x;
    __syncthreads();
    a[threadIdx.y * blockDim.x + threadIdx.x] = tile[threadIdx.x] + copy[threadIdx.y];
}
