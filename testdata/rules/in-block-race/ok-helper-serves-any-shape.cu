// Only the general helper reads threadIdx.y, so the block may be flat.
__device__ int rank() { return threadIdx.y * blockDim.x + threadIdx.x; }
__global__ void blend(const float *in, float *total) {
    __shared__ float staged[1024];
    staged[rank()] = in[rank()];
    __syncthreads();
    if (threadIdx.x == 0)
        *total = *total / 2 + staged[0];
}
