// A block sums in shared doubles.
// flags: -arch=sm_12
__global__ void pair_sums(const float *in, float *out) {
    __shared__ double part[64]; part[threadIdx.x] = in[threadIdx.x]; // want double-demotion
    __syncthreads();
    if (threadIdx.x < 32)
        out[threadIdx.x] = part[threadIdx.x] + part[threadIdx.x + 32];
}
void run(const float *in, float *out) { pair_sums<<<1, 64>>>(in, out); }
