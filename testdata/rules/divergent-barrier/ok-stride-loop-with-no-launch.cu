// An unseen caller may well make n a multiple of the block, one block to a row.
__global__ void reverse_rows(float *a, int n) {
    extern __shared__ float row[];
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        row[threadIdx.x] = a[i];
        __syncthreads();
        a[i] = row[blockDim.x - 1 - threadIdx.x];
        __syncthreads();
    }
}
