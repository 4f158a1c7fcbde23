// __syncwarp does not order two warps.
__global__ void swap_warps(int *v) {
    __shared__ int s[64];
    s[threadIdx.x] = v[threadIdx.x]; // want in-block-race
    __syncwarp();
    v[threadIdx.x] = s[threadIdx.x ^ 32];
}
void run(int *v) { swap_warps<<<1, 64>>>(v); }
