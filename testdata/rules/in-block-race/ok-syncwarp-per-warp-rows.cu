// Each warp keeps to its own row.
__global__ void reverse_warps(int *v) {
    __shared__ int s[4][32];
    int warp = threadIdx.x >> 5, lane = threadIdx.x & 31;
    s[warp][lane] = v[threadIdx.x];
    __syncwarp();
    v[threadIdx.x] = s[warp][31 - lane];
}
void run(int *v) { reverse_warps<<<1, 128>>>(v); }
