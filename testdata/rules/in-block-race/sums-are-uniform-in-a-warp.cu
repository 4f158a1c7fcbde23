__device__ float spread_sum(float v) {
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_xor_sync(~0u, v, d);
    return v;
}

__global__ void each_warp_its_own(const float *in, float *out) {
    out[0] = spread_sum(in[threadIdx.x]); // want in-block-race
}

__global__ void second_stage_in_every_warp(const float *in, float *out) {
    __shared__ float parts[4];
    parts[threadIdx.x / 32] = spread_sum(in[threadIdx.x]);
    __syncthreads();
    int lane = threadIdx.x % 32;
    out[0] = spread_sum(lane < 4 ? parts[lane] : 0);
}

__global__ void only_lane_zero_has_it(const float *in, float *out) {
    float v = in[threadIdx.x];
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_down_sync(~0u, v, d);
    out[threadIdx.x / 32] = v; // want in-block-race
    out[4 + threadIdx.x / 32] = __shfl_sync(~0u, v, 0);
}

void run(const float *in, float *out) {
    each_warp_its_own<<<1, 128>>>(in, out);
    second_stage_in_every_warp<<<1, 128>>>(in, out);
    only_lane_zero_has_it<<<1, 128>>>(in, out);
}
