// Whole warps may take different arms, if each arm has the barrier. Lanes of one warp may not.
__global__ void by_warp(float *out) {
    __shared__ float handed[32];
    if (threadIdx.y == 0) {
        handed[threadIdx.x] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        out[threadIdx.y * 32 + threadIdx.x] = handed[threadIdx.x];
    }
}
__global__ void by_lane(float *out) {
    if (threadIdx.x % 2 == 0) {
        out[threadIdx.x] = 1;
        __syncthreads(); // want divergent-barrier
    } else {
        __syncthreads();
    }
}
__global__ void one_arm_has_two(float *out) {
    if (threadIdx.x < 32) {
        __syncthreads();
        out[threadIdx.x] = 1;
        __syncthreads(); // want divergent-barrier
    } else {
        __syncthreads();
    }
    out[64 + threadIdx.x] = 2;
}
void run(float *out) {
    by_warp<<<1, dim3(32, 4)>>>(out);
    by_lane<<<1, 64>>>(out);
    one_arm_has_two<<<1, 64>>>(out);
}
