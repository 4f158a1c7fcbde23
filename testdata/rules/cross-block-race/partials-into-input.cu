// Partial sums overwrite input that block 0 has yet to read.
__global__ void sum(float *v) {
    __shared__ float total;
    if (threadIdx.x == 0)
        total = 0;
    __syncthreads();
    atomicAdd(&total, v[blockIdx.x * blockDim.x + threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0)
        v[blockIdx.x] = total; // want cross-block-race
}
void run(float *v, int n) {
    for (; n > 1; n /= 64)
        sum<<<n / 64, 64>>>(v);
}
