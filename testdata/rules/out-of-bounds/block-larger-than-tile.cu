// The block grew, and the shared array did not.
template <int Size> __global__ void stage(const float *in, float *out) {
    __shared__ float tile[Size];
    tile[threadIdx.x] = in[threadIdx.x]; // want out-of-bounds
    __syncthreads();
    out[threadIdx.x] = tile[0];
}
void run(const float *in, float *out) { stage<128><<<1, 256>>>(in, out); }
