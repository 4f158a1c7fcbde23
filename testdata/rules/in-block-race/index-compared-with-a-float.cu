__global__ void gather_warps(const float *data, float *out) {
    __shared__ float of_warp[32];
    int t = threadIdx.x;
    if (t % 32 == 0)
        of_warp[t / 32] = data[blockIdx.x * 256 + t]; // want in-block-race
    out[blockIdx.x * 256 + t] = t < blockDim.x / 32.f ? of_warp[t % 32] : 0;
}

void run(const float *data, float *out, int rows) { gather_warps<<<rows, 256>>>(data, out); }
