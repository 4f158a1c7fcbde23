// The guard uses the launch's width, not the row's.
__global__ void bump(float *a, int w) {
    int x = __umul24(blockIdx.x, blockDim.x) + threadIdx.x;
    if (x < gridDim.x * blockDim.x)
        a[__umul24(blockIdx.y, w) + x] += 1; // want unpadded-index
}
void run(float *a) { bump<<<dim3((250 + 63) >> 6, 40), 64>>>(a, 250); }
