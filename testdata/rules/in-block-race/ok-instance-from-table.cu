// One instance is launched in sight, which shows that blocks have one row.
template <bool doubled> __global__ void stage(const float *in, float *out) {
    __shared__ float row[32];
    int y = blockIdx.y + threadIdx.y;
    row[threadIdx.x] = in[y * 32 + threadIdx.x];
    __syncthreads();
    out[y * 32 + threadIdx.x] = row[31 - threadIdx.x] * (doubled ? 2 : 1);
}
template __global__ void stage<true>(const float *, float *);
void run(const float *in, float *out) { stage<false><<<dim3(1, 8), 32>>>(in, out); }
